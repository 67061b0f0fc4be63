# message: L'arbre vide est traité comme un nœud, alors que `None` n'a pas de valeur.
# message.en: The empty tree is treated as a node, but `None` has no value.
def largeur(arbre):
    valeurs = []
    file = [arbre]
    while file:
        noeud = file.pop(0)
        valeurs.append(noeud.valeur)
        if noeud.gauche is not None:
            file.append(noeud.gauche)
        if noeud.droite is not None:
            file.append(noeud.droite)
    return valeurs
