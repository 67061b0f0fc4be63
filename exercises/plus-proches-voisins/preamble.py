from math import sqrt


def distance(a, b):
    """Renvoie la distance entre a et b, d'après leurs deux premiers éléments."""
    return sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)
