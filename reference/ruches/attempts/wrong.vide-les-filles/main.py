# message: L'ordre est juste, mais après `tournee`, la colonie n'a plus de filles : l'arbre a été modifié.
# message.en: The order is right, but after `tournee` the colony has no daughters left: the tree was changed.
def tournee(colonie):
    noms = [colonie.nom]
    file = colonie.filles
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
