def valeur(pile):
    x = pile.depiler()
    if isinstance(x, int):
        return x
    b, a = valeur(pile), valeur(pile)
    return {"+": a + b, "-": a - b, "*": a * b}[x]


def evaluer(expression):
    pile = Pile()
    for x in expression:
        pile.empiler(x)
    return valeur(pile)
