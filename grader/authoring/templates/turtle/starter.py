from turtle import forward, left, right


def escalier(marches, taille):
    left(90)
    forward(taille)
    right(90)
