def heure_de_fin(demande):
    return demande[1]


def planning(demandes):
    acceptees = []
    libre_a = 0
    for debut, fin in sorted(demandes, key=heure_de_fin):
        if debut >= libre_a:
            acceptees.append((debut, fin))
            libre_a = fin
    return acceptees
