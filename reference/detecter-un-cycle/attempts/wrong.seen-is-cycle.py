# message: Un cycle est annoncé dès qu'un sommet est rencontré deux fois. Or deux chemins peuvent mener au même sommet
#   sans former de cycle.
# message.en: A cycle is reported as soon as a vertex is met twice. But two paths can lead to the same vertex without
#   making a cycle.
def mene_a_un_cycle(graphe, sommet, etat):
    if sommet in etat:
        return etat[sommet] == "en cours"
    etat[sommet] = "en cours"
    for voisin in graphe[sommet]:
        if mene_a_un_cycle(graphe, voisin, etat):
            return True
    return False


def a_un_cycle(graphe):
    for depart in graphe:
        cycle_trouve = mene_a_un_cycle(graphe, depart, {})
        if cycle_trouve:
            return True
    return False
