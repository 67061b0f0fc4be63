# message: Les réponses sont justes, mais un sommet est exploré de nouveau pour chaque chemin qui y mène. Retenez ceux
#   qui sont terminés.
# message.en: The answers are right, but a vertex is explored again for each path that leads to it. Remember those
#   that are finished.
def mene_a_un_cycle(graphe, sommet, etat):
    if sommet in etat:
        return etat[sommet] == "en cours"
    etat[sommet] = "en cours"
    for voisin in graphe[sommet]:
        if mene_a_un_cycle(graphe, voisin, etat):
            return True
    del etat[sommet]
    return False


def a_un_cycle(graphe):
    etat = {}
    for depart in graphe:
        cycle_trouve = mene_a_un_cycle(graphe, depart, etat)
        if cycle_trouve:
            return True
    return False
