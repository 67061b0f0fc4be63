from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)
