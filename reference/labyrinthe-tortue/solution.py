from turtle import *


def trait(x1, y1, x2, y2):
    penup()
    goto(x1, y1)
    pendown()
    goto(x2, y2)


def murs(lab, cote):
    n, m = len(lab) - 2, len(lab[0]) - 2
    trait(0, 0, m * cote, 0)
    trait(0, 0, 0, -n * cote)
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
