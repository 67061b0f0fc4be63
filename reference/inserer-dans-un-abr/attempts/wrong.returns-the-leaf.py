# message: Votre fonction ne renvoie que le bas de l'arbre : les nœuds traversés en descendant sont perdus.
# message.en: Your function returns only the bottom of the tree: the nodes passed on the way down are lost.
def inserer(arbre, x):
    if arbre is None:
        return Noeud(x, None, None)
    if x < arbre.valeur:
        return inserer(arbre.gauche, x)
    elif x > arbre.valeur:
        return inserer(arbre.droite, x)
    return arbre


def construire(valeurs):
    arbre = None
    for x in valeurs:
        arbre = inserer(arbre, x)
    return arbre
