# message: La valeur de départ fait partie de la courbe.
# message.en: The starting value is part of the line.
import matplotlib.pyplot as plt


def tracer_vol(n):
    valeurs = []
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        valeurs.append(n)
    plt.plot(valeurs)
    plt.title("Syracuse")
