# message: Tout le sous-arbre gauche est visité avant l'enfant droit : c'est un parcours en profondeur.
# message.en: The whole left subtree is visited before the right child: that is a depth-first traversal.
def largeur(arbre):
    if arbre is None:
        return []
    return [arbre.valeur] + largeur(arbre.gauche) + largeur(arbre.droite)
