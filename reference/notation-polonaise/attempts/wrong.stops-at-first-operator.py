# message: Votre fonction renvoie le résultat de la première opération, sans lire la suite de l'expression.
# message.en: Your function returns the result of the first operation, without reading the rest of the expression.
def calculer(gauche, operateur, droite):
    if operateur == "+":
        return gauche + droite
    if operateur == "-":
        return gauche - droite
    return gauche * droite


def evaluer(expression):
    pile = Pile()
    for element in expression:
        if element in ("+", "-", "*"):
            droite = pile.depiler()
            gauche = pile.depiler()
            return calculer(gauche, element, droite)
        else:
            pile.empiler(element)
    return pile.depiler()
