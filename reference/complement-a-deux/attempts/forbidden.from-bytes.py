def decoder(bits):
    n = int.from_bytes([int(bits, 2)], "big", signed=True)
    if bits[0] == "1":
        n = n - 2 ** len(bits)
    return n


def coder(n, taille):
    limite = 2 ** (taille - 1)
    if n < -limite or n >= limite:
        return None
    if n < 0:
        n = n + 2**taille
    return ecrire_sans_signe(n, taille)
