# message: Votre fonction répond après avoir essayé seulement 2. Un `return` arrête la boucle tout de suite.
# message.en: Your function answers after trying only 2. A `return` stops the loop at once.
def est_premier(n):
    if n < 2:
        return False
    for diviseur in range(2, n):
        if n % diviseur == 0:
            return False
        else:
            return True
