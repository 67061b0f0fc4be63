# message: Les espaces et la ponctuation sont décalés eux aussi. Seules les majuscules de A à Z doivent changer.
# message.en: Spaces and punctuation are shifted too. Only the capitals from A to Z must change.
def chiffrer(message, cle):
    resultat = ""
    for caractere in message:
        if True:
            rang = ord(caractere) - ord("A")
            resultat = resultat + chr(ord("A") + (rang + cle) % 26)
        else:
            resultat = resultat + caractere
    return resultat


def dechiffrer(message, cle):
    return chiffrer(message, -cle)
