from collections import defaultdict


def regrouper(mots):
    groupes = defaultdict(list)
    for mot in mots:
        groupes[mot[0]].append(mot)
    return groupes
