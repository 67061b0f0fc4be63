import matplotlib.pyplot as plt


def draw(n):
    xs = list(range(n + 1))
    plt.plot(xs, [x**2 for x in xs])
    plt.title("Squares")
    plt.show()
