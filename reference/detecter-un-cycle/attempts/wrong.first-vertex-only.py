# message: Les cycles que l'on ne peut pas atteindre depuis le premier sommet ne sont pas trouvés.
# message.en: Cycles that cannot be reached from the first vertex are not found.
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
        return cycle_trouve
    return False
