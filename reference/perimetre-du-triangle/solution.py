from math import sqrt


def distance(xa, ya, xb, yb):
    return sqrt((xb - xa) ** 2 + (yb - ya) ** 2)


def perimetre(xa, ya, xb, yb, xc, yc):
    ab = distance(xa, ya, xb, yb)
    bc = distance(xb, yb, xc, yc)
    ca = distance(xc, yc, xa, ya)
    return ab + bc + ca
