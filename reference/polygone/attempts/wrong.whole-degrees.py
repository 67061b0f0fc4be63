# message: `//` arrondit l'angle : avec 7 côtés, le polygone ne se referme pas. Utilisez `/`.
# message.en: `//` rounds the angle: with 7 sides, the polygon does not close. Use `/`.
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
        left(360 // n)
    end_fill()
