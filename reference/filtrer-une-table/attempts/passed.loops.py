def faisables(table, distance_max, denivele_max):
    resultat = []
    for ligne in table:
        if not (ligne["distance"] > distance_max or ligne["denivele"] > denivele_max):
            resultat.append(dict(ligne))
    return resultat


def classement(table):
    restantes = list(table)
    noms = []
    while restantes:
        ligne = max(restantes, key=lambda ligne: ligne["denivele"])
        restantes.remove(ligne)
        noms.append(ligne["nom"])
    return noms
