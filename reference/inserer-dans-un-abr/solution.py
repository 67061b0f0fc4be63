def inserer(arbre, x):
    if arbre is None:
        return Noeud(x, None, None)
    if x < arbre.valeur:
        arbre.gauche = inserer(arbre.gauche, x)
    elif x > arbre.valeur:
        arbre.droite = inserer(arbre.droite, x)
    return arbre


def construire(valeurs):
    arbre = None
    for x in valeurs:
        arbre = inserer(arbre, x)
    return arbre
