from turtle import *


def koch(longueur, n):
    virages = [0]
    for _ in range(n):
        virages = [a for v in virages for a in (60, -120, 60, v)]
    for angle in virages:
        forward(longueur / 3**n)
        left(angle)


def flocon(longueur, n):
    for _ in range(3):
        koch(longueur, n)
        right(120)
