# message: Votre tortue tourne en rond. Ses deux virages ne doivent pas être du même côté.
# message.en: Your turtle goes round and round. Its two turns must not be to the same side.
from turtle import *


def escalier(marches, largeur, hauteur):
    for _ in range(marches):
        left(90)
        forward(hauteur)
        left(90)
        forward(largeur)
