# message: Les poids des deux chiffres sont échangés : celui de gauche doit peser le plus.
# message.en: The weights of the two digits are swapped: the left one must weigh more.
CHIFFRES = "0123456789ABCDEF"


def valeur_octet(paire):
    return CHIFFRES.index(paire[0]) + 16 * CHIFFRES.index(paire[1])


def composantes(couleur):
    rouge = valeur_octet(couleur[1:3])
    vert = valeur_octet(couleur[3:5])
    bleu = valeur_octet(couleur[5:7])
    return (rouge, vert, bleu)
