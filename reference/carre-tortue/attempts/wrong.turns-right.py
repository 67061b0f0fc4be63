# message: Votre carré est sous le point de départ. De quel côté la tortue doit-elle tourner ?
# message.en: Your square is below the starting point. Which way must the turtle turn?
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        right(90)
