# message: Vous renvoyez la plus petite distance, et non le point qui se trouve à cette distance.
# message.en: You return the smallest distance, not the point that lies at that distance.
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
    return distance(meilleur, cible)
