# message: Les sommets vus sont gardés d'un appel à l'autre. Chaque parcours doit partir d'une nouvelle liste.
# message.en: The vertices seen are kept from one call to the next. Each search must start from a new list.
def accessibles(graphe, depart, vus=[]):
    vus.append(depart)
    for voisin in graphe[depart]:
        if voisin not in vus:
            accessibles(graphe, voisin, vus)
    return vus
