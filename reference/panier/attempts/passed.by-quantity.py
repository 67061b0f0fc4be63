def total(panier, prix):
    return sum(centimes * panier.count(article) for article, centimes in prix.items())
