from turtle import *


def escalier(marches, largeur, hauteur):
    for k in range(1, marches + 1):
        goto((k - 1) * largeur, k * hauteur)
        goto(k * largeur, k * hauteur)
