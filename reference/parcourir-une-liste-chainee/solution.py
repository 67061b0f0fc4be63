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
            return courant.valeur
        indice = indice + 1
        courant = courant.suivant
    return None
