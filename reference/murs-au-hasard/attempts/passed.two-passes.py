from random import uniform


def ouvrir(lab, a, b):
    lab[a[0]][a[1]] += [b]
    lab[b[0]][b[1]] += [a]


def labyrinthe_aleatoire(n, m, seuil):
    lab = []
    for i in range(n + 2):
        lab.append([[] for j in range(m + 2)])
    for i in range(2, n + 1):
        for j in range(1, m + 1):
            if uniform(0, 1) >= 1 - seuil:
                ouvrir(lab, (i, j), (i - 1, j))
    for j in range(2, m + 1):
        for i in range(1, n + 1):
            if uniform(0, 1) >= 1 - seuil:
                ouvrir(lab, (i, j), (i, j - 1))
    return lab
