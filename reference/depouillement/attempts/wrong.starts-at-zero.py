# message: Il manque une voix à chaque nom. Que devient le premier bulletin qui le porte ?
# message.en: Each name is one vote short. What becomes of the first ballot that bears it?
def depouiller(bulletins):
    voix = {}
    for nom in bulletins:
        if nom in voix:
            voix[nom] = voix[nom] + 1
        elif nom != "":
            voix[nom] = 0
    return voix


def vainqueurs(voix):
    record = 0
    for nom in voix:
        if voix[nom] > record:
            record = voix[nom]
    return [nom for nom in voix if voix[nom] == record]
