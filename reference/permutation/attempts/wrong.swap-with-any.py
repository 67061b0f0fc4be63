# message: Échanger chaque élément avec n'importe lequel fait 256 tirages possibles, qui ne se répartissent pas
#   également entre 24 ordres.
# message.en: Swapping each element with any other makes 256 possible draws, which do not share out evenly among 24
#   orders.
import random


def voisins_aleatoires(i, j):
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    for k in range(4):
        r = random.randrange(4)
        voisins[k], voisins[r] = voisins[r], voisins[k]
    return voisins
