# message: Il manque le premier mot de chaque initiale. Que devient-il quand vous créez la liste ?
# message.en: The first word of each initial is missing. What becomes of it when you create the list?
def regrouper(mots):
    groupes = {}
    for mot in mots:
        initiale = mot[0]
        if initiale not in groupes:
            groupes[initiale] = []
        else:
            groupes[initiale].append(mot)
    return groupes
