from turtle import *


def koch(longueur, n): ...


def flocon(longueur, n): ...
