# message: Quand plusieurs randonnées partent du même village, une seule figure dans votre résultat.
# message.en: When several hikes start from the same village, only one is in your result.
def joindre(randonnees, villages):
    resultat = []
    for village in villages:
        for randonnee in randonnees:
            if randonnee["depart"] == village["village"]:
                ligne = {"nom": randonnee["nom"], "depart": randonnee["depart"], "altitude": village["altitude"]}
                resultat.append(ligne)
                break
    return resultat
