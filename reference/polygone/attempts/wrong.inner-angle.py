# message: La tortue ne tourne pas de l'angle intérieur du polygone, mais de `360 / n`.
# message.en: The turtle does not turn by the polygon's inner angle, but by `360 / n`.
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
        left(180 - 360 / n)
    end_fill()
