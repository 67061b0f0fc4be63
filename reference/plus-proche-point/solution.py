from math import sqrt


def distance(a, b):
    xa, ya = a
    xb, yb = b
    return sqrt((xb - xa) ** 2 + (yb - ya) ** 2)


def plus_proche(points, cible):
    meilleur = points[0]
    for point in points:
        if distance(point, cible) < distance(meilleur, cible):
            meilleur = point
    return meilleur
