from turtle import *


def escalier(marches, largeur, hauteur):
    # Commencez par une seule marche. / Start with a single stair.
    ...
