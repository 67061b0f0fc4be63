def total(panier, prix):
    somme = 0
    for article in panier:
        if article in prix:
            somme = somme + prix[article]
    return somme
