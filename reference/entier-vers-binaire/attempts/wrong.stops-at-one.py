# message: Il manque toujours le 1 de gauche : votre boucle s'arrête un tour trop tôt.
# message.en: The leftmost 1 is always missing: your loop stops one turn too early.
def vers_binaire(n):
    if n == 0:
        return "0"
    bits = ""
    while n > 1:
        bits = str(n % 2) + bits
        n = n // 2
    return bits
