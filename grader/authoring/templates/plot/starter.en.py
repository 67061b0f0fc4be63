import matplotlib.pyplot as plt


def draw(n):
    ...
