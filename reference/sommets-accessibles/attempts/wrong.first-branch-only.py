# message: Le parcours ne suit qu'une branche. Après un successeur, il doit revenir essayer les autres.
# message.en: The search follows only one branch. After one successor, it must come back and try the others.
def explorer(graphe, sommet, vus):
    vus.append(sommet)
    for voisin in graphe[sommet]:
        if voisin not in vus:
            return explorer(graphe, voisin, vus)


def accessibles(graphe, depart):
    vus = []
    explorer(graphe, depart, vus)
    return vus
