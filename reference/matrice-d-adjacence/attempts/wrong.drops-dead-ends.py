# message: Les sommets sans successeur manquent dans votre dictionnaire.
# message.en: Vertices with no successor are missing from your dictionary.
def vers_matrice(graphe):
    n = len(graphe)
    matrice = [[0] * n for _ in range(n)]
    for i in graphe:
        for j in graphe[i]:
            matrice[i][j] = 1
    return matrice


def vers_listes(matrice):
    n = len(matrice)
    graphe = {}
    for i in range(n):
        if 1 in matrice[i]:
            graphe[i] = [j for j in range(n) if matrice[i][j] == 1]
    return graphe
