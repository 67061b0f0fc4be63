def chiffrer(message, cle):
    resultat = ""
    for caractere in message:
        if "A" <= caractere <= "Z":
            rang = ord(caractere) - ord("A")
            resultat = resultat + chr(ord("A") + (rang + cle) % 26)
        else:
            resultat = resultat + caractere
    return resultat


def dechiffrer(message, cle):
    return chiffrer(message, -cle)
