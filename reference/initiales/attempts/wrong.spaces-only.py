# message: Votre fonction ne voit pas qu'un nouveau mot commence après un trait d'union.
# message.en: Your function does not see that a new word starts after a hyphen.
def initiales(nom):
    resultat = ""
    precedent = " "
    for caractere in nom:
        if precedent == " " and caractere not in " -":
            resultat = resultat + caractere.upper() + "."
        precedent = caractere
    return resultat
