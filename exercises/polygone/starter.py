from turtle import *


def carre(cote):
    forward(cote)
    left(90)


def polygone(n, cote, couleur):
    # Commencez par le contour seul. / Start with the outline alone.
    ...
