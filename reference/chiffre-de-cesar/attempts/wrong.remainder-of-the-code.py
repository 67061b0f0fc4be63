# message: Même avec la clé 0, vos lettres changent. Le calcul porte-t-il sur le rang de la lettre, ou sur son
#   numéro ?
# message.en: Even with the key 0, your letters change. Is the calculation made on the letter's rank, or on its
#   number?
def chiffrer(message, cle):
    resultat = ""
    for caractere in message:
        if "A" <= caractere <= "Z":
            rang = ord(caractere)
            resultat = resultat + chr(ord("A") + (rang + cle) % 26)
        else:
            resultat = resultat + caractere
    return resultat


def dechiffrer(message, cle):
    return chiffrer(message, -cle)
