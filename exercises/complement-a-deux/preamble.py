def lire_sans_signe(bits):
    """Renvoie l'entier positif ou nul dont la chaîne bits est l'écriture binaire."""
    return int(bits, 2)


def ecrire_sans_signe(n, taille):
    """Renvoie l'écriture binaire de n sur taille bits, pour 0 <= n < 2 ** taille."""
    return format(n, "b").zfill(taille)
