# message: La liste s'arrête au nouveau maillon : ceux qui devaient le suivre sont perdus.
# message.en: The list stops at the new link: those that should follow it are lost.
def inserer(liste, i, valeur):
    if i == 0:
        return Maillon(valeur, liste)
    precedent = liste
    for _ in range(i - 1):
        precedent = precedent.suivant
    precedent.suivant = Maillon(valeur, None)
    return liste
