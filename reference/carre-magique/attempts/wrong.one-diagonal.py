# message: Un carré est déclaré magique alors que son antidiagonale n'a pas la bonne somme.
# message.en: A square is called magic although its antidiagonal does not have the right sum.
def somme_colonne(carre, j):
    return sum([ligne[j] for ligne in carre])


def somme_diagonale(carre):
    return sum([carre[i][i] for i in range(len(carre))])


def somme_antidiagonale(carre):
    n = len(carre)
    return sum([carre[i][n - 1 - i] for i in range(n)])


def est_magique(carre):
    cible = somme_diagonale(carre)
    for i in range(len(carre)):
        if sum(carre[i]) != cible or somme_colonne(carre, i) != cible:
            return False
    return True
