# message: Avec 7 carrés, votre rosace n'est pas tout à fait régulière. Votre angle perd ses décimales.
# message.en: With 7 squares, your rosette is not quite regular. Your angle loses its decimals.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def rosace(n, cote):
    for _ in range(n):
        carre(cote)
        left(360 // n)
