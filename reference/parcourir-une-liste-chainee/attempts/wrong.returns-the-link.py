# message: `element` renvoie le maillon entier, et non la valeur qu'il contient.
# message.en: `element` returns the whole link, not the value that it holds.
def longueur(liste):
    nombre = 0
    courant = liste
    while courant is not None:
        nombre = nombre + 1
        courant = courant.suivant
    return nombre


def element(liste, i):
    indice = 0
    courant = liste
    while courant is not None:
        if indice == i:
            return courant
        indice = indice + 1
        courant = courant.suivant
    return None
