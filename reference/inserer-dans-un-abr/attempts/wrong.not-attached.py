# message: L'arbre renvoyé n'a pas changé : la nouvelle feuille n'est accrochée à aucun nœud.
# message.en: The tree returned has not changed: the new leaf is attached to no node.
def inserer(arbre, x):
    if arbre is None:
        return Noeud(x, None, None)
    if x < arbre.valeur:
        inserer(arbre.gauche, x)
    elif x > arbre.valeur:
        inserer(arbre.droite, x)
    return arbre


def construire(valeurs):
    arbre = None
    for x in valeurs:
        arbre = inserer(arbre, x)
    return arbre
