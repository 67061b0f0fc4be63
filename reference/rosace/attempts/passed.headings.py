from turtle import *


def rosace(n, cote):
    for k in range(n):
        for quart in range(4):
            setheading(90 * quart - 360 * k / n)
            forward(cote)
