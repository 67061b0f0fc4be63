# message: Vos soustractions se font à l'envers. Quel opérande sort de la pile en premier ?
# message.en: Your subtractions are the wrong way round. Which operand comes off the stack first?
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
            pile.empiler(calculer(droite, element, gauche))
        else:
            pile.empiler(element)
    return pile.depiler()
