def initiales(nom):
    resultat = ""
    precedent = " "
    for caractere in nom:
        if precedent in " -" and caractere not in " -":
            resultat = resultat + caractere.upper() + "."
        precedent = caractere
    return resultat
