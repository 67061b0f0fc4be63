# message: On ne voit qu'un seul carré. Si la tortue ne tourne pas entre deux carrés, elle repasse sur les mêmes
#  traits.
# message.en: Only one square shows. If the turtle does not turn between two squares, it goes over the same lines
#  again.
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)


def rosace(n, cote):
    for _ in range(n):
        carre(cote)
    left(360 / n)
