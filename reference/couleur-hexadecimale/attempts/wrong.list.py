# message: Vos trois nombres sont justes, mais ils sont dans une liste, et l'on demande un tuple.
# message.en: Your three numbers are right, but they are in a list, and the question asks for a tuple.
CHIFFRES = "0123456789ABCDEF"


def valeur_octet(paire):
    return 16 * CHIFFRES.index(paire[0]) + CHIFFRES.index(paire[1])


def composantes(couleur):
    rouge = valeur_octet(couleur[1:3])
    vert = valeur_octet(couleur[3:5])
    bleu = valeur_octet(couleur[5:7])
    return [rouge, vert, bleu]
