def regrouper(mots):
    groupes = {}
    for mot in mots:
        initiale = mot[0]
        if initiale not in groupes:
            groupes[initiale] = []
        groupes[initiale].append(mot)
    return groupes
