# message: Le chiffre de gauche n'est jamais compté : regardez ce que renvoie votre cas de base.
# message.en: The leftmost digit is never counted: look at what your base case returns.
def somme_chiffres(n):
    if n < 10:
        return 0
    return n % 10 + somme_chiffres(n // 10)
