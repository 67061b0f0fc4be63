# message: Le début de la liste manque : le maillon renvoyé est celui où le parcours s'est arrêté.
# message.en: The start of the list is missing: the link returned is the one where the walk stopped.
def inserer(liste, i, valeur):
    if i == 0:
        return Maillon(valeur, liste)
    precedent = liste
    for _ in range(i - 1):
        precedent = precedent.suivant
    precedent.suivant = Maillon(valeur, precedent.suivant)
    return precedent
