def a_un_cycle(graphe):
    restants = set(graphe)
    while restants:
        impasses = {s for s in restants if not any(v in restants for v in graphe[s])}
        if not impasses:
            return True
        restants -= impasses
    return False
