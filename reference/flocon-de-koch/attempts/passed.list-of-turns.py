import turtle


def virages(n):
    if n == 0:
        return []
    v = virages(n - 1)
    return v + [60] + v + [-120] + v + [60] + v


def koch(longueur, n):
    for angle in virages(n) + [0]:
        turtle.forward(longueur / 3**n)
        turtle.left(angle)


def flocon(longueur, n):
    for cap in (0, 240, 120):
        turtle.setheading(cap)
        koch(longueur, n)
