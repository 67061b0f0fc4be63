# message: Votre hauteur compte tous les nœuds. Un chemin ne descend que dans un des deux sous-arbres.
# message.en: Your height counts every node. A path goes down only one of the two subtrees.
def taille(arbre):
    if arbre is None:
        return 0
    return 1 + taille(arbre.gauche) + taille(arbre.droite)


def hauteur(arbre):
    if arbre is None:
        return 0
    return 1 + hauteur(arbre.gauche) + hauteur(arbre.droite)
