def somme_chiffres(n, total=0):
    if n < 10:
        return total + n
    debut, dernier = divmod(n, 10)
    return somme_chiffres(debut, total + dernier)
