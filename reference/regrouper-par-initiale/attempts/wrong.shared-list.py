# message: Chaque initiale reçoit tous les mots. Vos clés se partagent-elles une seule et même liste ?
# message.en: Each initial gets all the words. Do your keys all share one and the same list?
def regrouper(mots):
    groupes = {}
    liste = []
    for mot in mots:
        initiale = mot[0]
        if initiale not in groupes:
            groupes[initiale] = liste
        groupes[initiale].append(mot)
    return groupes
