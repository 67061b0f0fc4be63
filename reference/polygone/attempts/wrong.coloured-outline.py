# message: `color` change aussi la couleur du contour. Utilisez `fillcolor`.
# message.en: `color` also changes the colour of the outline. Use `fillcolor`.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def polygone(n, cote, couleur):
    color(couleur)
    begin_fill()
    for _ in range(n):
        forward(cote)
        left(360 / n)
    end_fill()
