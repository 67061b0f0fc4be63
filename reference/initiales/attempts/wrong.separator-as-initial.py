# message: Quand deux séparateurs se suivent, ou que le nom commence par l'un d'eux, un séparateur est pris pour une
#   initiale.
# message.en: When two separators follow each other, or the name starts with one, a separator is taken for an initial.
def initiales(nom):
    resultat = ""
    precedent = " "
    for caractere in nom:
        if precedent in " -":
            resultat = resultat + caractere.upper() + "."
        precedent = caractere
    return resultat
