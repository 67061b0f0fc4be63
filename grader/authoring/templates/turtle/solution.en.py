from turtle import forward, left, right


def stairs(count, size):
    for _ in range(count):
        left(90)
        forward(size)
        right(90)
        forward(size)
