import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    for k in range(4):
        rang = random.randrange(4 - k)
        tableau[case_vide(tableau, rang)] = voisins[k]
    return tableau
