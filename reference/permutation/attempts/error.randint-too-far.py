# message: `randint(a, b)` peut donner `b` : il y a un rang de trop.
# message.en: `randint(a, b)` can give `b`: that is one rank too many.
import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    for k in range(4):
        rang = random.randint(0, 4 - k)
        tableau[case_vide(tableau, rang)] = voisins[k]
    return tableau
