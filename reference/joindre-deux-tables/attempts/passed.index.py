def joindre(randonnees, villages):
    altitudes = {ligne["village"]: ligne["altitude"] for ligne in villages}
    return [{**ligne, "altitude": altitudes[ligne["depart"]]} for ligne in randonnees if ligne["depart"] in altitudes]
