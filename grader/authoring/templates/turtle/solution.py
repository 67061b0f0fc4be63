from turtle import forward, left, right


def escalier(marches, taille):
    for _ in range(marches):
        left(90)
        forward(taille)
        right(90)
        forward(taille)
