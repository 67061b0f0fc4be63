from turtle import *


def carre(cote):
    forward(cote)
    # Continuez le carré. / Go on with the square.
