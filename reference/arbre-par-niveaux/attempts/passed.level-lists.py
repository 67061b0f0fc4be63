def largeur(arbre):
    valeurs = []
    niveau = [arbre] if arbre else []
    while niveau:
        valeurs += [n.valeur for n in niveau]
        niveau = [enfant for n in niveau for enfant in (n.gauche, n.droite) if enfant]
    return valeurs
