def planning(demandes):
    resultat = []
    while demandes:
        choix = demandes[0]
        for d in demandes:
            if d[1] < choix[1]:
                choix = d
        resultat.append(choix)
        demandes = [d for d in demandes if d[0] >= choix[1]]
    return resultat
