from math import sqrt


def distance(a, b): ...


def plus_proche(points, cible): ...
