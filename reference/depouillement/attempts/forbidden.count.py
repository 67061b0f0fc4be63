def depouiller(bulletins):
    voix = {}
    for nom in bulletins:
        if nom in voix:
            voix[nom] = bulletins.count(nom)
        elif nom != "":
            voix[nom] = 1
    return voix


def vainqueurs(voix):
    record = 0
    for nom in voix:
        if voix[nom] > record:
            record = voix[nom]
    return [nom for nom in voix if voix[nom] == record]
