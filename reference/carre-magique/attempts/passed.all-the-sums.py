def somme_colonne(carre, j):
    total = 0
    for i in range(len(carre)):
        total += carre[i][j]
    return total


def somme_diagonale(carre):
    total = 0
    for i, ligne in enumerate(carre):
        total += ligne[i]
    return total


def somme_antidiagonale(carre):
    return somme_diagonale(carre[::-1])


def est_magique(carre):
    sommes = [somme_diagonale(carre), somme_antidiagonale(carre)]
    for i in range(len(carre)):
        sommes += [sum(carre[i]), somme_colonne(carre, i)]
    return min(sommes) == max(sommes)
