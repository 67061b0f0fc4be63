# message: Seuls les successeurs directs sont trouvés. Il faut continuer à partir de chacun d'eux.
# message.en: Only the direct successors are found. The search must go on from each of them.
def accessibles(graphe, depart):
    return [depart] + [voisin for voisin in graphe[depart] if voisin != depart]
