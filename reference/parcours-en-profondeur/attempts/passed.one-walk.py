def tour(a, moment, valeurs):
    if a is not None:
        for passage, enfant in enumerate([a.gauche, a.droite, None]):
            if passage == moment:
                valeurs.append(a.valeur)
            tour(enfant, moment, valeurs)
    return valeurs


def prefixe(arbre):
    return tour(arbre, 0, [])


def infixe(arbre):
    return tour(arbre, 1, [])


def suffixe(arbre):
    return tour(arbre, 2, [])
