import matplotlib.pyplot as plt


def tracer(n):
    abscisses = list(range(n + 1))
    plt.plot(abscisses, [x**2 for x in abscisses])
    plt.title("Les carrés")
    plt.show()
