# message: Quand l'arrivée est inaccessible, votre fonction cherche quand même son parent.
# message.en: When the goal cannot be reached, your function still looks for its parent.
from collections import deque


def plus_court_chemin(graphe, depart, arrivee):
    parent = {depart: None}
    file = deque([depart])
    while len(file) > 0:
        sommet = file.popleft()
        for voisin in graphe[sommet]:
            if voisin not in parent:
                parent[voisin] = sommet
                file.append(voisin)

    chemin = []
    sommet = arrivee
    while sommet is not None:
        chemin.append(sommet)
        sommet = parent[sommet]
    chemin.reverse()
    return chemin
