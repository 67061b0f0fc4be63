def inserer(a, x):
    if a is None:
        return Noeud(x, None, None)
    gauche = inserer(a.gauche, x) if x < a.valeur else a.gauche
    droite = inserer(a.droite, x) if x > a.valeur else a.droite
    return Noeud(a.valeur, gauche, droite)


def construire(t):
    if t:
        return Noeud(t[0], construire([x for x in t if x < t[0]]), construire([x for x in t if x > t[0]]))
