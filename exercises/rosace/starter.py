from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def rosace(n, cote):
    # Servez-vous de carre. / Make use of carre.
    ...
