# message: Dans `infixe` et `suffixe`, la racine est bien placée, mais les sous-arbres sont parcourus dans l'ordre
#   préfixe.
# message.en: In `infixe` and `suffixe`, the root is in the right place, but the subtrees are traversed in prefix
#   order.
def prefixe(arbre):
    if arbre is None:
        return []
    return [arbre.valeur] + prefixe(arbre.gauche) + prefixe(arbre.droite)


def infixe(arbre):
    if arbre is None:
        return []
    return prefixe(arbre.gauche) + [arbre.valeur] + prefixe(arbre.droite)


def suffixe(arbre):
    if arbre is None:
        return []
    return prefixe(arbre.gauche) + prefixe(arbre.droite) + [arbre.valeur]
