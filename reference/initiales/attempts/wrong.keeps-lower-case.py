# message: Les initiales restent en minuscule. `upper()` ne modifie pas une chaîne : elle en renvoie une nouvelle.
# message.en: The initials stay in lower case. `upper()` does not change a string: it returns a new one.
def initiales(nom):
    resultat = ""
    precedent = " "
    for caractere in nom:
        if precedent in " -" and caractere not in " -":
            caractere.upper()
            resultat = resultat + caractere + "."
        precedent = caractere
    return resultat
