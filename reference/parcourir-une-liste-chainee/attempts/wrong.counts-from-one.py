# message: `element` est décalée d'un maillon : le premier a l'indice 0.
# message.en: `element` is off by one link: the first one has index 0.
def longueur(liste):
    nombre = 0
    courant = liste
    while courant is not None:
        nombre = nombre + 1
        courant = courant.suivant
    return nombre


def element(liste, i):
    indice = 1
    courant = liste
    while courant is not None:
        if indice == i:
            return courant.valeur
        indice = indice + 1
        courant = courant.suivant
    return None
