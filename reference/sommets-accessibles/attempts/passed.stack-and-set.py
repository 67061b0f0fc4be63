def accessibles(graphe, depart):
    vus, pile = set(), [depart]
    while pile:
        s = pile.pop()
        if s not in vus:
            vus.add(s)
            pile.extend(graphe[s])
    return sorted(vus, reverse=True)
