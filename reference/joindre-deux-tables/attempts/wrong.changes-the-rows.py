# message: Votre résultat est juste, mais les dictionnaires de `randonnees` ont gagné une clé. Une affectation ne
#   copie pas un dictionnaire.
# message.en: Your result is right, but the dictionaries of `randonnees` have gained a key. An assignment does not
#   copy a dictionary.
def joindre(randonnees, villages):
    resultat = []
    for randonnee in randonnees:
        for village in villages:
            if randonnee["depart"] == village["village"]:
                ligne = randonnee
                ligne["altitude"] = village["altitude"]
                resultat.append(ligne)
    return resultat
