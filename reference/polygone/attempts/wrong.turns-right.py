from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        right(90)


def polygone(n, cote, couleur):
    fillcolor(couleur)
    begin_fill()
    for _ in range(n):
        forward(cote)
        right(360 / n)
    end_fill()
