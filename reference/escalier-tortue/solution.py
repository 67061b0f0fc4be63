from turtle import *


def escalier(marches, largeur, hauteur):
    for _ in range(marches):
        left(90)
        forward(hauteur)
        right(90)
        forward(largeur)
