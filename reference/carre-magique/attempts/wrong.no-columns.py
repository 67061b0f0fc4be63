# message: Un carré est déclaré magique alors que certaines de ses colonnes n'ont pas la bonne somme.
# message.en: A square is called magic although some of its columns do not have the right sum.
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
        if sum(carre[i]) != cible:
            return False
    return somme_antidiagonale(carre) == cible
