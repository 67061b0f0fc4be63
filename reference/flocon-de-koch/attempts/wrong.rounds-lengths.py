# message: Votre courbe est un peu trop courte quand la longueur ne se divise pas par 3 : les longueurs sont arrondies.
# message.en: Your curve is a little too short when the length cannot be divided by 3: the lengths are rounded.
from turtle import *


def koch(longueur, n):
    if n == 0:
        forward(longueur)
    else:
        tiers = longueur // 3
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
