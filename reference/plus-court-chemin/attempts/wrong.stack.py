# message: Votre chemin mène bien à l'arrivée, mais il fait un détour. Les sommets sont-ils traités dans l'ordre où
#   ils ont été découverts ?
# message.en: Your path does lead to the goal, but it takes a detour. Are the vertices handled in the order in which
#   they were found?
from collections import deque


def plus_court_chemin(graphe, depart, arrivee):
    parent = {depart: None}
    file = deque([depart])
    while len(file) > 0:
        sommet = file.pop()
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
    chemin.reverse()
    return chemin
