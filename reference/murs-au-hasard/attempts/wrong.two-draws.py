import random


def labyrinthe_aleatoire(n, m, seuil):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            for k, p in [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)]:
                if 1 <= k <= n and 1 <= p <= m and (k, p) not in lab[i][j] and random.random() < seuil:
                    lab[i][j].append((k, p))
                    lab[k][p].append((i, j))
    return lab


# message: Un mur resté fermé a une seconde chance de s'ouvrir, depuis la case qui est de l'autre côté.
# message.en: A wall that stayed closed gets a second chance to open, from the cell on its other side.
