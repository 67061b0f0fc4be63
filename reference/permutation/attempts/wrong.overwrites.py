# message: Le nombre tiré est un rang parmi les cases vides, pas un indice : passez par `case_vide`.
# message.en: The number drawn is a rank among the empty slots, not an index: go through `case_vide`.
import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    for k in range(4):
        rang = random.randrange(4 - k)
        tableau[rang] = voisins[k]
    return tableau
