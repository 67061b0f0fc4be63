def contient(arbre, x):
    noeud = arbre
    while noeud is not None and noeud.valeur != x:
        noeud = noeud.droite if noeud.valeur < x else noeud.gauche
    return noeud is not None
