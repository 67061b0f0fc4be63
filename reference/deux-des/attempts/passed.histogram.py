import matplotlib.pyplot as plt


def tracer_sommes(lancers):
    plt.hist([sum(lancer) for lancer in lancers], bins=[somme - 0.5 for somme in range(2, 14)], rwidth=0.8)
    plt.show()
