# message: Votre classement est juste, mais la table reçue a changé d'ordre. Il faut la laisser intacte.
# message.en: Your ranking is right, but the table that you received is in another order. It must be left as it was.
def faisables(table, distance_max, denivele_max):
    return [ligne for ligne in table if ligne["distance"] <= distance_max and ligne["denivele"] <= denivele_max]


def denivele_de(ligne):
    return ligne["denivele"]


def classement(table):
    table.sort(key=denivele_de, reverse=True)
    return [ligne["nom"] for ligne in table]
