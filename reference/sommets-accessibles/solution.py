def explorer(graphe, sommet, vus):
    vus.append(sommet)
    for voisin in graphe[sommet]:
        if voisin not in vus:
            explorer(graphe, voisin, vus)


def accessibles(graphe, depart):
    vus = []
    explorer(graphe, depart, vus)
    return vus
