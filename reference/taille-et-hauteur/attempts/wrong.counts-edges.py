# message: Votre hauteur est toujours trop petite de 1. Ici, on compte les nœuds du chemin, et non ses arêtes.
# message.en: Your height is always 1 too small. Here the nodes of the path are counted, not its edges.
def taille(arbre):
    if arbre is None:
        return 0
    return 1 + taille(arbre.gauche) + taille(arbre.droite)


def hauteur(arbre):
    if arbre is None:
        return -1
    return 1 + max(hauteur(arbre.gauche), hauteur(arbre.droite))
