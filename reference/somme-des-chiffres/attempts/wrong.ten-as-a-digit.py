# message: Votre cas de base traite 10 comme un nombre d'un seul chiffre.
# message.en: Your base case treats 10 as a number of one digit.
def somme_chiffres(n):
    if n <= 10:
        return n
    return n % 10 + somme_chiffres(n // 10)
