def plus_court_chemin(graphe, depart, arrivee):
    chemins, vus = [[depart]], {depart}
    for chemin in chemins:
        if chemin[-1] == arrivee:
            return chemin
        for voisin in reversed(graphe[chemin[-1]]):
            if voisin not in vus:
                vus.add(voisin)
                chemins.append(chemin + [voisin])
