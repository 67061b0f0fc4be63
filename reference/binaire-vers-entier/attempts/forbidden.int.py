def vers_entier(bits):
    return int(bits, 2)
