# message: Seule la valeur de la racine est trouvée. De quel côté sont les valeurs plus petites ?
# message.en: Only the root's value is found. On which side are the smaller values?
def contient(arbre, x):
    if arbre is None:
        return False
    if x == arbre.valeur:
        return True
    if x > arbre.valeur:
        return contient(arbre.gauche, x)
    return contient(arbre.droite, x)
