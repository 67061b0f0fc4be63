# message: Les caractères qui ne sont pas des majuscules de A à Z disparaissent, alors qu'il faut les recopier.
# message.en: Characters that are not capitals from A to Z disappear, whereas they must be copied.
def chiffrer(message, cle):
    resultat = ""
    for caractere in message:
        if "A" <= caractere <= "Z":
            rang = ord(caractere) - ord("A")
            resultat = resultat + chr(ord("A") + (rang + cle) % 26)

    return resultat


def dechiffrer(message, cle):
    return chiffrer(message, -cle)
