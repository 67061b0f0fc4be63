import random


def labyrinthe_aleatoire(n, m, seuil):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            for k, p in [(i, j + 1), (i + 1, j)]:
                if random.random() < seuil:
                    lab[i][j].append((k, p))
                    lab[k][p].append((i, j))
    return lab


# message: Les cases de la dernière ligne et de la dernière colonne ouvrent des passages vers la bordure.
# message.en: The cells of the last row and of the last column open passages into the border.
