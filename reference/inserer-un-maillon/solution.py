def inserer(liste, i, valeur):
    if i == 0:
        return Maillon(valeur, liste)
    precedent = liste
    for _ in range(i - 1):
        precedent = precedent.suivant
    precedent.suivant = Maillon(valeur, precedent.suivant)
    return liste
