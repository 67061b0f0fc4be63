import random


def labyrinthe_aleatoire(n, m, seuil):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            for k, p in [(i, j + 1), (i + 1, j)]:
                if k <= n and p <= m and random.random() < seuil:
                    lab[i][j].append((k, p))
    return lab


# message: Vos passages ne vont que vers l'est et vers le sud. Ouvrir un mur change les listes de deux cases.
# message.en: Your passages lead only east and south. Opening a wall changes the lists of two cells.
