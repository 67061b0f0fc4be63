# message: Les murs sud et est des cases ne suffisent pas : il manque le haut et le bord gauche.
# message.en: The south and east walls of the cells are not enough: the top and the left edge are missing.
from turtle import *


def trait(x1, y1, x2, y2):
    penup()
    goto(x1, y1)
    pendown()
    goto(x2, y2)


def murs(lab, cote):
    n, m = len(lab) - 2, len(lab[0]) - 2
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            x, y = j * cote, -i * cote
            if (i + 1, j) not in lab[i][j]:
                trait(x - cote, y, x, y)
            if (i, j + 1) not in lab[i][j]:
                trait(x, y + cote, x, y)


def trajet(cases, cote):
    pencolor("red")
    penup()
    for i, j in cases:
        goto(j * cote - cote / 2, -i * cote + cote / 2)
        pendown()
