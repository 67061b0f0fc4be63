# message: Votre parcours suffixe visite le sous-arbre droit avant le gauche.
# message.en: Your postfix traversal visits the right subtree before the left one.
def prefixe(arbre):
    if arbre is None:
        return []
    return [arbre.valeur] + prefixe(arbre.gauche) + prefixe(arbre.droite)


def infixe(arbre):
    if arbre is None:
        return []
    return infixe(arbre.gauche) + [arbre.valeur] + infixe(arbre.droite)


def suffixe(arbre):
    if arbre is None:
        return []
    return prefixe(arbre)[::-1]
