# message: Dès qu'il faut descendre sous la racine, votre fonction renvoie `None`. Que devient le résultat de l'appel
#   récursif ?
# message.en: As soon as it has to go below the root, your function returns `None`. What becomes of the result of the
#   recursive call?
def contient(arbre, x):
    if arbre is None:
        return False
    if x == arbre.valeur:
        return True
    if x < arbre.valeur:
        contient(arbre.gauche, x)
    else:
        contient(arbre.droite, x)
