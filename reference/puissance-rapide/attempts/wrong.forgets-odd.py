# message: Votre fonction renvoie toujours 1 : quand l'exposant est impair, un facteur se perd dans la division par 2.
# message.en: Your function always returns 1: when the exponent is odd, a factor is lost in the division by 2.
def puissance(x, n):
    if n == 0:
        return 1
    moitie = puissance(x, n // 2)
    return moitie * moitie
