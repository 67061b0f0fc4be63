# message: `tournee` visite d'abord la dernière colonie mise en attente, comme avec une pile.
# message.en: `tournee` first visits the colony that was last put to wait, as with a stack.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop()
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
