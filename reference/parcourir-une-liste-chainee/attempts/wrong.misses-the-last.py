# message: Le dernier maillon est oublié : le parcours s'arrête dès qu'un maillon n'a pas de suivant.
# message.en: The last link is left out: the walk stops as soon as a link has no next one.
def longueur(liste):
    nombre = 0
    courant = liste
    while courant is not None and courant.suivant is not None:
        nombre = nombre + 1
        courant = courant.suivant
    return nombre


def element(liste, i):
    indice = 0
    courant = liste
    while courant is not None and courant.suivant is not None:
        if indice == i:
            return courant.valeur
        indice = indice + 1
        courant = courant.suivant
    return None
