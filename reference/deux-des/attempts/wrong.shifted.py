# message: Les hauteurs sont justes, mais chaque barre est deux unités trop à gauche.
# message.en: The heights are right, but each bar is two units too far left.
import matplotlib.pyplot as plt


def tracer_sommes(lancers):
    effectifs = [0] * 11
    for a, b in lancers:
        effectifs[a + b - 2] += 1
    plt.bar(range(11), effectifs)
