from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def polygone(n, cote, couleur):
    fillcolor(couleur)
    begin_fill()
    for _ in range(n):
        forward(cote)
        left(360 / n)
    end_fill()
