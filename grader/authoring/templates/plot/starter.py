import matplotlib.pyplot as plt


def tracer(n):
    ...
