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
            pile.empiler(calculer(gauche, element, droite))
        else:
            pile.empiler(element)
    return pile.depiler()
