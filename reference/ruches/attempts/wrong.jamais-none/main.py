# message: `chercher` renvoie une colonie même quand aucune ne porte ce nom.
# message.en: `chercher` returns a colony even when none has that name.
def tournee(colonie):
    noms = []
    file = [colonie]
    while len(file) > 0:
        visitee = file.pop(0)
        noms.append(visitee.nom)
        for fille in visitee.filles:
            file.append(fille)
    return noms
