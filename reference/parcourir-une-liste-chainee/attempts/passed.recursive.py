def longueur(liste):
    return 0 if liste is None else 1 + longueur(liste.suivant)


def element(liste, i):
    if liste is not None:
        return liste.valeur if i == 0 else element(liste.suivant, i - 1)
