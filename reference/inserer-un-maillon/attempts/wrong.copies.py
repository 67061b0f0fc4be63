# message: Les valeurs sont les bonnes, mais des maillons ont été recopiés : la liste d'origine n'a pas reçu le
#   nouveau maillon.
# message.en: The values are right, but links were copied: the original list did not get the new link.
def inserer(liste, i, valeur):
    if i == 0:
        return Maillon(valeur, liste)
    return Maillon(liste.valeur, inserer(liste.suivant, i - 1, valeur))
