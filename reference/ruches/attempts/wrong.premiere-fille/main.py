# message: `chercher` n'explore que la famille de la première fille.
# message.en: `chercher` explores only the family of the first daughter.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
