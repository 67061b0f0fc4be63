from turtle import *


def segment(a, b, couleur):
    up()
    goto(a)
    down()
    color(couleur)
    goto(b)


def murs(lab, cote):
    n, m = len(lab) - 2, len(lab[0]) - 2
    for i in range(n + 1):
        segment((0, -i * cote), (m * cote, -i * cote), "black")
    for j in range(m + 1):
        segment((j * cote, 0), (j * cote, -n * cote), "black")
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            if (i + 1, j) in lab[i][j]:
                segment(((j - 1) * cote, -i * cote), (j * cote, -i * cote), "white")
            if (i, j + 1) in lab[i][j]:
                segment((j * cote, (1 - i) * cote), (j * cote, -i * cote), "white")


def trajet(cases, cote):
    centres = [((j - 0.5) * cote, (0.5 - i) * cote) for i, j in cases]
    for k in range(1, len(centres)):
        segment(centres[k - 1], centres[k], "red")
