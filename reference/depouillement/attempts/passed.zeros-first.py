def depouiller(bulletins):
    voix = {nom: 0 for nom in sorted(bulletins) if nom}
    for nom in bulletins:
        if nom:
            voix[nom] += 1
    return voix


def vainqueurs(voix):
    noms = []
    for nom, nombre in voix.items():
        if nombre == max(voix.values()):
            noms.insert(0, nom)
    return noms
