# message: Les appels ne s'arrêtent jamais : il manque un cas de base, ou bien il n'est jamais atteint.
# message.en: The calls never stop: a base case is missing, or it is never reached.
def somme_chiffres(n):
    return n % 10 + somme_chiffres(n // 10)
