# message: La largeur et la hauteur sont inversées. Laquelle mesure le trait vertical ?
# message.en: The width and the height are the wrong way round. Which one measures the vertical line?
from turtle import *


def escalier(marches, largeur, hauteur):
    for _ in range(marches):
        left(90)
        forward(largeur)
        right(90)
        forward(hauteur)
