# message: Les derniers chiffres d'un très grand nombre se perdent. Une division avec `/` passe par un flottant, qui
#   est arrondi.
# message.en: The last digits of a very large number get lost. A division with `/` goes through a float, which is
#   rounded.
def vers_binaire(n):
    if n == 0:
        return "0"
    bits = ""
    while n > 0:
        bits = str(n % 2) + bits
        n = int(n / 2)
    return bits
