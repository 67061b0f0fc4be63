def classes_voisines(exemples, cible, k):
    restants = list(exemples)
    classes = []
    while len(classes) < k:
        voisin = min(restants, key=lambda e: distance(e, cible))
        restants.remove(voisin)
        classes.append(voisin[2])
    return classes


def majoritaire(classes):
    return max(classes, key=classes.count)


def predire(exemples, cible, k):
    return majoritaire(classes_voisines(exemples, cible, k))
