# message: Vos entiers négatifs sont codés une unité trop bas. Vérifiez avec −1, qui ne s'écrit qu'avec des 1.
# message.en: Your negative integers are encoded one unit too low. Check with −1, which is written with ones only.
def decoder(bits):
    n = lire_sans_signe(bits)
    if bits[0] == "1":
        n = n - 2 ** len(bits)
    return n


def coder(n, taille):
    limite = 2 ** (taille - 1)
    if n < -limite or n >= limite:
        return None
    if n < 0:
        n = n + 2**taille - 1
    return ecrire_sans_signe(n, taille)
