import random


def voisins_aleatoires(i, j):
    """Les quatre voisins de (i, j), dans un ordre tiré au hasard."""
    voisins = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    random.shuffle(voisins)
    return voisins
