def faisables(table, distance_max, denivele_max):
    return [ligne for ligne in table if ligne["distance"] <= distance_max and ligne["denivele"] <= denivele_max]


def denivele_de(ligne):
    return ligne["denivele"]


def classement(table):
    lignes = sorted(table, key=denivele_de, reverse=True)
    return [ligne["nom"] for ligne in lignes]
