def joindre(randonnees, villages):
    resultat = []
    for village in villages:
        for randonnee in randonnees:
            if randonnee["depart"] == village["village"]:
                ligne = {"nom": randonnee["nom"], "depart": randonnee["depart"], "altitude": village["altitude"]}
                resultat.append(ligne)
    return resultat
