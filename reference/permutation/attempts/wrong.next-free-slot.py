# message: Glisser jusqu'à la prochaine case libre favorise celle qui suit une case prise. Tirez parmi les cases
#   vides seulement.
# message.en: Sliding to the next free slot favours the one after a taken slot. Draw among the empty slots only.
import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    tableau = [None] * 4
    for voisin in voisins:
        k = random.randrange(4)
        while tableau[k] is not None:
            k = (k + 1) % 4
        tableau[k] = voisin
    return tableau
