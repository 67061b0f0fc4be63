import turtle

t = turtle.Turtle()
t.speed(0)


def carre(cote):
    for x, y in [(0, cote), (cote, cote), (cote, 0), (0, 0)]:
        t.goto(x, y)


def polygone(n, cote, couleur):
    t.color("black", couleur)
    t.begin_fill()
    for k in range(n):
        t.setheading(k * 360 / n)
        t.forward(cote / 2)
        t.forward(cote / 2)
    t.end_fill()


carre(50)
t.left(30)
polygone(6, 40, "red")
turtle.done()
