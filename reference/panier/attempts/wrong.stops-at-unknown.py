# message: Le compte s'arrête au premier article inconnu, et les suivants ne sont pas payés.
# message.en: The count stops at the first unknown item, and those after it are not paid for.
def total(panier, prix):
    somme = 0
    for article in panier:
        if article in prix:
            somme = somme + prix[article]
        else:
            return somme
    return somme
