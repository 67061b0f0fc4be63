def parents(lab):
    parent = {(1, 1): None}
    pile = [(1, 1)]
    while pile:
        i, j = pile.pop()
        for voisine in lab[i][j]:
            if voisine not in parent:
                parent[voisine] = (i, j)
                pile.append(voisine)
    return parent


def sortie_accessible(lab):
    return (len(lab) - 2, len(lab[0]) - 2) in parents(lab)


def chemin(lab):
    parent, case = parents(lab), (len(lab) - 2, len(lab[0]) - 2)
    if case in parent:
        cases = []
        while case:
            cases.insert(0, case)
            case = parent[case]
        return cases
