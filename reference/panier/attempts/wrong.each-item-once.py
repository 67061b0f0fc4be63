# message: Un article présent plusieurs fois dans le panier n'est payé qu'une fois. Que parcourt votre boucle ?
# message.en: An item that is in the basket several times is paid for only once. What does your loop go through?
def total(panier, prix):
    somme = 0
    for article in prix:
        if article in panier:
            somme = somme + prix[article]
    return somme
