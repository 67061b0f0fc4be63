# message: Les réponses sont justes, mais la recherche visite les deux sous-arbres. Une comparaison permet d'en
#   écarter un.
# message.en: The answers are right, but the search visits both subtrees. One comparison can rule one of them out.
def contient(arbre, x):
    if arbre is None:
        return False
    return arbre.valeur == x or contient(arbre.gauche, x) or contient(arbre.droite, x)
