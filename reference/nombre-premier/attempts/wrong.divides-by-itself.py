# message: Votre fonction ne trouve aucun nombre premier. Attention : 1 et `n` divisent toujours `n`.
# message.en: Your function finds no prime at all. Take care: 1 and `n` always divide `n`.
def est_premier(n):
    if n < 2:
        return False
    for diviseur in range(2, n + 1):
        if n % diviseur == 0:
            return False
    return True
