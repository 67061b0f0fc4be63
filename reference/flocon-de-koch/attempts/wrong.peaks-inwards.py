# message: Les pointes du flocon sont tournées vers l'intérieur. Dans quel sens la tortue fait-elle le tour du
#   triangle ?
# message.en: The peaks of the snowflake point inwards. Which way does the turtle go round the triangle?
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
        left(120)
