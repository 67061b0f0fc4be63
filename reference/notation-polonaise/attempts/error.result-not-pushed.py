# message: La pile est vide alors qu'il faut encore une valeur. Que devient le résultat de chaque opération ?
# message.en: The stack is empty while a value is still needed. What becomes of the result of each operation?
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
            resultat = calculer(gauche, element, droite)
        else:
            pile.empiler(element)
    return pile.depiler()
