# message: Vous lisez le bit de gauche comme un simple signe moins devant les autres. Or il a un poids, qui s'ajoute
#   aux leurs.
# message.en: You read the leftmost bit as a mere minus sign before the others. But it has a weight, which adds to
#   theirs.
def decoder(bits):
    n = lire_sans_signe(bits)
    if bits[0] == "1":
        n = -lire_sans_signe(bits[1:])
    return n


def coder(n, taille):
    limite = 2 ** (taille - 1)
    if n < -limite or n >= limite:
        return None
    if n < 0:
        n = n + 2**taille
    return ecrire_sans_signe(n, taille)
