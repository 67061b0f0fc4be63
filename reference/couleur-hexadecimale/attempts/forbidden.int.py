CHIFFRES = "0123456789ABCDEF"


def valeur_octet(paire):
    return int(paire, 16)


def composantes(couleur):
    rouge = valeur_octet(couleur[1:3])
    vert = valeur_octet(couleur[3:5])
    bleu = valeur_octet(couleur[5:7])
    return (rouge, vert, bleu)
