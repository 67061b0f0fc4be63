def vers_entier(bits):
    nombre = 0
    for bit in bits:
        nombre = 2 * nombre
        if bit == "1":
            nombre = nombre + 1
    return nombre
