# message: Les bulletins blancs sont comptés comme les voix d'un candidat nommé `""`.
# message.en: Blank ballots are counted as votes for a candidate named `""`.
def depouiller(bulletins):
    voix = {}
    for nom in bulletins:
        if nom in voix:
            voix[nom] = voix[nom] + 1
        else:
            voix[nom] = 1
    return voix


def vainqueurs(voix):
    record = 0
    for nom in voix:
        if voix[nom] > record:
            record = voix[nom]
    return [nom for nom in voix if voix[nom] == record]
