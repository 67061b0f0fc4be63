import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    while voisins:
        k = random.randint(0, 3)
        if tableau[k] is None:
            tableau[k] = voisins.pop()
    return tableau
