import matplotlib.pyplot as plt


def tracer_sommes(lancers):
    effectifs = {}
    for premier, second in lancers:
        somme = premier + second
        effectifs[somme] = effectifs.get(somme, 0) + 1
    plt.bar(effectifs.keys(), effectifs.values())
