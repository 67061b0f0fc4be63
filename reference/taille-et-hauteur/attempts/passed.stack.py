def profondeurs(arbre):
    resultat, pile = [], [(arbre, 1)]
    while pile:
        noeud, p = pile.pop()
        if noeud:
            resultat.append(p)
            pile += [(noeud.gauche, p + 1), (noeud.droite, p + 1)]
    return resultat


def taille(arbre):
    return len(profondeurs(arbre))


def hauteur(arbre):
    return max(profondeurs(arbre), default=0)
