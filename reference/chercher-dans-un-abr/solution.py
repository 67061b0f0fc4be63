def contient(arbre, x):
    if arbre is None:
        return False
    if x == arbre.valeur:
        return True
    if x < arbre.valeur:
        return contient(arbre.gauche, x)
    return contient(arbre.droite, x)
