# message: À dénivelé égal, vos randonnées sortent dans l'ordre inverse de la table. Retourner une liste retourne
#   aussi ses ex æquo.
# message.en: Hikes of equal climb come out in the reverse order of the table. Reversing a list reverses its ties too.
def faisables(table, distance_max, denivele_max):
    return [ligne for ligne in table if ligne["distance"] <= distance_max and ligne["denivele"] <= denivele_max]


def denivele_de(ligne):
    return ligne["denivele"]


def classement(table):
    lignes = sorted(table, key=denivele_de)[::-1]
    return [ligne["nom"] for ligne in lignes]
