import matplotlib.pyplot as plt


def vol(n):
    return [1] if n == 1 else [n] + vol(3 * n + 1 if n % 2 else n / 2)


def tracer_vol(n):
    figure, axes = plt.subplots()
    axes.plot(range(len(vol(n))), vol(n), "g-o")
    axes.set_title("Syracuse")
    axes.grid()
    plt.show()
