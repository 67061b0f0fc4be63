from random import *


def voisins_aleatoires(i, j):
    t = [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)]
    for k in range(3, 0, -1):
        r = int(random() * (k + 1))
        t[k], t[r] = t[r], t[k]
    return t
