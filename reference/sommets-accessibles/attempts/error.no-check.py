# message: Le parcours tourne en rond dans un cycle : il explore de nouveau des sommets déjà vus.
# message.en: The search goes round and round a cycle: it explores vertices already seen again.
def explorer(graphe, sommet, vus):
    vus.append(sommet)
    for voisin in graphe[sommet]:
        explorer(graphe, voisin, vus)


def accessibles(graphe, depart):
    vus = []
    explorer(graphe, depart, vus)
    return vus
