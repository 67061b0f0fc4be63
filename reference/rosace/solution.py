from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def rosace(n, cote):
    for _ in range(n):
        carre(cote)
        left(360 / n)
