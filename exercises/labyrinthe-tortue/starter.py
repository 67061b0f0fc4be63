from turtle import *


def murs(lab, cote):
    n, m = len(lab) - 2, len(lab[0]) - 2
    ...


def trajet(cases, cote):
    pencolor("red")
    ...
