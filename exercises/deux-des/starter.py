import matplotlib.pyplot as plt


def tracer_sommes(lancers):
    ...
    plt.show()
