import matplotlib.pyplot as plt


def tracer_vol(n):
    ...
    plt.show()
