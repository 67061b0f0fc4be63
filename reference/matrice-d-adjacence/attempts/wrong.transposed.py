# message: Dans votre matrice, tous les arcs sont à l'envers : la ligne est le sommet de départ.
# message.en: In your matrix, every arc is the wrong way round: the row is the vertex where it starts.
def vers_matrice(graphe):
    n = len(graphe)
    matrice = [[0] * n for _ in range(n)]
    for i in graphe:
        for j in graphe[i]:
            matrice[j][i] = 1
    return matrice


def vers_listes(matrice):
    n = len(matrice)
    graphe = {}
    for i in range(n):
        graphe[i] = [j for j in range(n) if matrice[i][j] == 1]
    return graphe
