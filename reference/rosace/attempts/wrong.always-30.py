# message: Votre tortue tourne toujours de 30°. Cet angle ne convient que pour 12 carrés.
# message.en: Your turtle always turns by 30°. That angle suits only 12 squares.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def rosace(n, cote):
    for _ in range(n):
        carre(cote)
        left(30)
