# message: Votre périmètre va de A à B, puis de B à C. Le tour du triangle n'est pas fini.
# message.en: Your perimeter goes from A to B, then from B to C. That is not all the way round the triangle.
from math import sqrt


def distance(xa, ya, xb, yb):
    return sqrt((xb - xa) ** 2 + (yb - ya) ** 2)


def perimetre(xa, ya, xb, yb, xc, yc):
    return distance(xa, ya, xb, yb) + distance(xb, yb, xc, yc)
