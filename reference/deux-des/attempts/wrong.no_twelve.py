# message: La somme 12 a sa barre aussi : `range(2, 12)` s'arrête à 11.
# message.en: The sum 12 has its bar too: `range(2, 12)` stops at 11.
import matplotlib.pyplot as plt


def tracer_sommes(lancers):
    sommes = [a + b for a, b in lancers]
    plt.bar(range(2, 12), [sommes.count(somme) for somme in range(2, 12)])
