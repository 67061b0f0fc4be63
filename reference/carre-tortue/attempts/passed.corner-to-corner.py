import turtle


def carre(cote):
    turtle.goto(0, cote)
    turtle.goto(cote, cote)
    turtle.goto(cote, 0)
    turtle.goto(0, 0)


carre(100)
turtle.done()
