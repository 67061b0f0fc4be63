CLAIR = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def tourner(cle):
    return CLAIR[cle % 26 :] + CLAIR[: cle % 26]


def chiffrer(message, cle):
    return message.translate(str.maketrans(CLAIR, tourner(cle)))


def dechiffrer(message, cle):
    return message.translate(str.maketrans(tourner(cle), CLAIR))
