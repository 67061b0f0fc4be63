# message: En cas d'égalité, votre liste ne contient qu'un des vainqueurs.
# message.en: When there is a tie, your list holds only one of the winners.
def depouiller(bulletins):
    voix = {}
    for nom in bulletins:
        if nom in voix:
            voix[nom] = voix[nom] + 1
        elif nom != "":
            voix[nom] = 1
    return voix


def vainqueurs(voix):
    record = 0
    noms = []
    for nom in voix:
        if voix[nom] > record:
            record = voix[nom]
            noms = [nom]
    return noms
