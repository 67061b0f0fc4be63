from collections import deque


def largeur(arbre):
    valeurs = []
    file = deque([arbre])
    while len(file) > 0:
        noeud = file.popleft()
        if noeud is not None:
            valeurs.append(noeud.valeur)
            file.append(noeud.gauche)
            file.append(noeud.droite)
    return valeurs
