def inverser(bits):
    return "".join("1" if bit == "0" else "0" for bit in bits)


def decoder(bits):
    if bits[0] == "0":
        return int(bits, 2)
    return -int(inverser(bits), 2) - 1


def coder(n, taille):
    if n >= 0:
        bits = ecrire_sans_signe(n, taille - 1)
    else:
        bits = inverser(ecrire_sans_signe(-n - 1, taille - 1))
    if len(bits) < taille:
        return ("0" if n >= 0 else "1") + bits
