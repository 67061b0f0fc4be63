def joindre(randonnees, villages):
    resultat = []
    for randonnee in randonnees:
        for village in villages:
            if randonnee["depart"] == village["village"]:
                ligne = {"nom": randonnee["nom"], "depart": randonnee["depart"], "altitude": village["altitude"]}
                resultat.append(ligne)
    return resultat
