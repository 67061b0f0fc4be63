from turtle import *


def koch(longueur, n):
    if n == 0:
        forward(longueur)
    else:
        tiers = longueur / 3
        koch(tiers, n - 1)
        left(60)
        koch(tiers, n - 1)
        right(120)
        koch(tiers, n - 1)
        left(60)
        koch(tiers, n - 1)


def flocon(longueur, n):
    for _ in range(3):
        koch(longueur, n)
        right(120)
