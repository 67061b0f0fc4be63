# message: Votre fonction lit le prix d'un article qui n'est pas en vente. Comment savoir d'abord si une clé existe ?
# message.en: Your function reads the price of an item that is not on sale. How can you first tell whether a key
#   exists?
def total(panier, prix):
    somme = 0
    for article in panier:
        somme = somme + prix[article]
    return somme
