# message: `prefixe` ne renvoie que la racine. Que deviennent les listes renvoyées par les appels récursifs ?
# message.en: `prefixe` returns only the root. What becomes of the lists that the recursive calls return?
def prefixe(arbre):
    if arbre is None:
        return []
    valeurs = [arbre.valeur]
    prefixe(arbre.gauche)
    prefixe(arbre.droite)
    return valeurs


def infixe(arbre):
    if arbre is None:
        return []
    return infixe(arbre.gauche) + [arbre.valeur] + infixe(arbre.droite)


def suffixe(arbre):
    if arbre is None:
        return []
    return suffixe(arbre.gauche) + suffixe(arbre.droite) + [arbre.valeur]
