from math import sqrt


def distance(xa, ya, xb, yb):
    # Renvoyez la distance AB. / Return the distance AB.
    ...


def perimetre(xa, ya, xb, yb, xc, yc):
    # Servez-vous de distance. / Make use of distance.
    ...
