def valeur_octet(paire):
    nombre = 0
    for chiffre in paire:
        if chiffre <= "9":
            nombre = 16 * nombre + ord(chiffre) - ord("0")
        else:
            nombre = 16 * nombre + ord(chiffre) - ord("A") + 10
    return nombre


def composantes(couleur):
    return tuple(valeur_octet(couleur[i] + couleur[i + 1]) for i in (1, 3, 5))
