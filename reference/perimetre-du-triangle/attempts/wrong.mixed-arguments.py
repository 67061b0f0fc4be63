# message: Les coordonnées sont mélangées dans vos appels. `distance` attend celles d'un point, puis celles de
#  l'autre.
# message.en: The coordinates are mixed up in your calls. `distance` expects those of one point, then those of the
#  other.
from math import sqrt


def distance(xa, ya, xb, yb):
    return sqrt((xb - xa) ** 2 + (yb - ya) ** 2)


def perimetre(xa, ya, xb, yb, xc, yc):
    return distance(xa, xb, ya, yb) + distance(xb, xc, yb, yc) + distance(xc, xa, yc, ya)
