# message: Toutes les lignes de votre matrice sont identiques. Sont-elles bien des listes différentes ?
# message.en: All the rows of your matrix are the same. Are they really different lists?
def vers_matrice(graphe):
    n = len(graphe)
    matrice = [[0] * n] * n
    for i in graphe:
        for j in graphe[i]:
            matrice[i][j] = 1
    return matrice


def vers_listes(matrice):
    n = len(matrice)
    graphe = {}
    for i in range(n):
        graphe[i] = [j for j in range(n) if matrice[i][j] == 1]
    return graphe
