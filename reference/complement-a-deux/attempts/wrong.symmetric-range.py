# message: Votre intervalle contient un entier positif de trop : ses bits seraient ceux d'un négatif.
# message.en: Your range holds one positive integer too many: its bits would be those of a negative one.
def decoder(bits):
    n = lire_sans_signe(bits)
    if bits[0] == "1":
        n = n - 2 ** len(bits)
    return n


def coder(n, taille):
    limite = 2 ** (taille - 1)
    if n < -limite or n > limite:
        return None
    if n < 0:
        n = n + 2**taille
    return ecrire_sans_signe(n, taille)
