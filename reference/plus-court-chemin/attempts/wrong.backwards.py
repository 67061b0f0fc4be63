# message: Votre chemin est à l'envers : il va de l'arrivée au départ.
# message.en: Your path is backwards: it goes from the goal to the start.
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

    if arrivee not in parent:
        return None
    chemin = []
    sommet = arrivee
    while sommet is not None:
        chemin.append(sommet)
        sommet = parent[sommet]
    return chemin
