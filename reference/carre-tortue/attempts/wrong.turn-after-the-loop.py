# message: Votre tortue trace une seule longue ligne. Une instruction non décalée ne fait pas partie de la boucle.
# message.en: Your turtle draws one long line. An instruction that is not indented is no part of the loop.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
    left(90)
