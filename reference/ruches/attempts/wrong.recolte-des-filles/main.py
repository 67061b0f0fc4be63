# message: `recolte` s'arrête aux filles : le miel des générations suivantes manque.
# message.en: `recolte` stops at the daughters: the honey of the later generations is missing.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
