# message: Vous ne rapprochez que les lignes de même indice. Le village d'une randonnée peut être n'importe où dans sa
#   table.
# message.en: You match only rows of the same index. The village of a hike may be anywhere in its table.
def joindre(randonnees, villages):
    resultat = []
    for i in range(min(len(randonnees), len(villages))):
        if randonnees[i]["depart"] == villages[i]["village"]:
            resultat.append({**randonnees[i], "altitude": villages[i]["altitude"]})
    return resultat
