# message: Vos lettres sortent de l'alphabet : après Z, il faut repartir de A.
# message.en: Your letters leave the alphabet: after Z, start again from A.
def chiffrer(message, cle):
    resultat = ""
    for caractere in message:
        if "A" <= caractere <= "Z":
            rang = ord(caractere) - ord("A")
            resultat = resultat + chr(ord("A") + rang + cle)
        else:
            resultat = resultat + caractere
    return resultat


def dechiffrer(message, cle):
    return chiffrer(message, -cle)
