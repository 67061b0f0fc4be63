# message: Votre fonction renvoie toujours 0. Les bits sont des caractères : les comparez-vous à un entier ?
# message.en: Your function always returns 0. The bits are characters: are you comparing them with an integer?
def vers_entier(bits):
    nombre = 0
    for bit in bits:
        nombre = 2 * nombre
        if bit == 1:
            nombre = nombre + 1
    return nombre
