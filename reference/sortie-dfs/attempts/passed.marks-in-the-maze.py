# Uses the maze itself as its memory, by emptying the lists of the cells that it visits.
def chemin(lab, i=1, j=1):
    if i == len(lab) - 2 and j == len(lab[0]) - 2:
        return [(i, j)]
    voisines, lab[i][j] = lab[i][j], []
    for a, b in voisines[::-1]:
        suite = chemin(lab, a, b)
        if suite:
            return [(i, j)] + suite
    return None


def sortie_accessible(lab):
    return bool(chemin(lab))
