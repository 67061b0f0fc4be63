# message: Votre carré a toujours un côté de 100 pas. Sa taille doit dépendre du paramètre.
# message.en: Your square's side is always 100 steps. Its size must depend on the parameter.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(100)
        left(90)
