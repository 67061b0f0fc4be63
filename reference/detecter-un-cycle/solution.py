def mene_a_un_cycle(graphe, sommet, etat):
    if sommet in etat:
        return etat[sommet] == "en cours"
    etat[sommet] = "en cours"
    for voisin in graphe[sommet]:
        if mene_a_un_cycle(graphe, voisin, etat):
            return True
    etat[sommet] = "terminé"
    return False


def a_un_cycle(graphe):
    etat = {}
    for depart in graphe:
        cycle_trouve = mene_a_un_cycle(graphe, depart, etat)
        if cycle_trouve:
            return True
    return False
