# message: La première abscisse est 0, et non 1.
# message.en: The first x is 0, and not 1.
import matplotlib.pyplot as plt


def tracer_vol(n):
    valeurs = [n]
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        valeurs.append(n)
    plt.plot(range(1, len(valeurs) + 1), valeurs)
    plt.title("Syracuse")
