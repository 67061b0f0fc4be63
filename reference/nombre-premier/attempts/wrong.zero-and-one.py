# message: Votre fonction dit que 0 et 1 sont premiers. Pour eux, combien de tours fait votre boucle ?
# message.en: Your function says that 0 and 1 are prime. For them, how many turns does your loop make?
def est_premier(n):
    for diviseur in range(2, n):
        if n % diviseur == 0:
            return False
    return True
