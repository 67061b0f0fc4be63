# message: `chercher` ne garde que le résultat de la dernière fille : une colonie déjà trouvée est oubliée.
# message.en: `chercher` keeps only the last daughter's result: a colony that was already found is forgotten.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
