def sortie_accessible(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    ...


def chemin(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    ...
