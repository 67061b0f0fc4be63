def vers_binaire(n):
    return bin(n)[2:]
