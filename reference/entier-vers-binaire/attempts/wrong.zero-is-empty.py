# message: Pour 0, votre fonction renvoie une chaîne vide. Combien de tours fait alors votre boucle ?
# message.en: For 0, your function returns an empty string. How many turns does your loop make then?
def vers_binaire(n):
    bits = ""
    while n > 0:
        bits = str(n % 2) + bits
        n = n // 2
    return bits
