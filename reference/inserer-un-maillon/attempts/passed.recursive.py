def inserer(liste, i, valeur):
    if i > 0:
        liste.suivant = inserer(liste.suivant, i - 1, valeur)
        return liste
    return Maillon(valeur, liste)
