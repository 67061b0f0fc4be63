# message: Chaque liste ne contient que le dernier mot de son initiale : elle est remplacée à chaque nouveau mot.
# message.en: Each list holds only the last word of its initial: it is replaced at each new word.
def regrouper(mots):
    groupes = {}
    for mot in mots:
        groupes[mot[0]] = [mot]
    return groupes
