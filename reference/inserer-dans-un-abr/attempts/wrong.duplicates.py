# message: Une valeur déjà présente est ajoutée une seconde fois.
# message.en: A value that is already there is added a second time.
def inserer(arbre, x):
    if arbre is None:
        return Noeud(x, None, None)
    if x < arbre.valeur:
        arbre.gauche = inserer(arbre.gauche, x)
    else:
        arbre.droite = inserer(arbre.droite, x)
    return arbre


def construire(valeurs):
    arbre = None
    for x in valeurs:
        arbre = inserer(arbre, x)
    return arbre
