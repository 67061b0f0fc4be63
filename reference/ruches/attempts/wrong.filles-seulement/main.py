# message: `chercher` trouve les filles, mais pas les générations suivantes.
# message.en: `chercher` finds the daughters, but not the later generations.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
