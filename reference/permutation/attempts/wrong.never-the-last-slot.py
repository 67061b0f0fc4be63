# message: La dernière case vide n'est jamais tirée : `randrange(n)` s'arrête à `n - 1`.
# message.en: The last empty slot is never drawn: `randrange(n)` stops at `n - 1`.
import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    for k in range(4):
        rang = random.randrange(max(1, 3 - k))
        tableau[case_vide(tableau, rang)] = voisins[k]
    return tableau
