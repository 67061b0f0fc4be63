# message: Vos bits sont à l'envers. Le premier reste calculé est-il le bit de gauche, ou celui de droite ?
# message.en: Your bits are backwards. Is the first remainder that you compute the leftmost bit, or the rightmost?
def vers_binaire(n):
    if n == 0:
        return "0"
    bits = ""
    while n > 0:
        bits = bits + str(n % 2)
        n = n // 2
    return bits
