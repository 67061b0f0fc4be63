# message: Vos marches commencent par le trait horizontal. La tortue doit d'abord monter.
# message.en: Your stairs start with the horizontal line. The turtle must go up first.
from turtle import *


def escalier(marches, largeur, hauteur):
    for _ in range(marches):
        forward(largeur)
        left(90)
        forward(hauteur)
        right(90)
