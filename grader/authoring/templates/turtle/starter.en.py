from turtle import forward, left, right


def stairs(count, size):
    left(90)
    forward(size)
    right(90)
