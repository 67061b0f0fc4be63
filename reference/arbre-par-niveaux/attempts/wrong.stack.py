# message: Le dernier nœud arrivé est visité en premier : votre file se comporte comme une pile.
# message.en: The last node in is visited first: your queue behaves like a stack.
from collections import deque


def largeur(arbre):
    valeurs = []
    file = deque([arbre])
    while len(file) > 0:
        noeud = file.pop()
        if noeud is not None:
            valeurs.append(noeud.valeur)
            file.append(noeud.gauche)
            file.append(noeud.droite)
    return valeurs
