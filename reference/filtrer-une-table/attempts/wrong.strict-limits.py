# message: Une randonnée qui atteint exactement une limite est écartée, alors qu'elle ne la dépasse pas.
# message.en: A hike that exactly meets a limit is left out, although it does not exceed it.
def faisables(table, distance_max, denivele_max):
    return [ligne for ligne in table if ligne["distance"] < distance_max and ligne["denivele"] < denivele_max]


def denivele_de(ligne):
    return ligne["denivele"]


def classement(table):
    lignes = sorted(table, key=denivele_de, reverse=True)
    return [ligne["nom"] for ligne in lignes]
