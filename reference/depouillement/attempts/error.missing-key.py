# message: Votre fonction lit le compteur d'un nom avant de l'avoir créé.
# message.en: Your function reads the counter of a name before creating it.
def depouiller(bulletins):
    voix = {}
    for nom in bulletins:
        if nom != "":
            voix[nom] = voix[nom] + 1
    return voix


def vainqueurs(voix):
    record = 0
    for nom in voix:
        if voix[nom] > record:
            record = voix[nom]
    return [nom for nom in voix if voix[nom] == record]
