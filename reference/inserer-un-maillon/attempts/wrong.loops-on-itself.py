# message: Le nouveau maillon est son propre suivant. Regardez dans quel ordre les deux flèches sont changées.
# message.en: The new link is its own next link. Look at the order in which the two arrows are changed.
def inserer(liste, i, valeur):
    if i == 0:
        return Maillon(valeur, liste)
    precedent = liste
    for _ in range(i - 1):
        precedent = precedent.suivant
    nouveau = Maillon(valeur, None)
    precedent.suivant = nouveau
    nouveau.suivant = precedent.suivant
    return liste
