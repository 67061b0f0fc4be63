import random


def joli_labyrinthe(n, m):
    lab = [[[] for j in range(m + 2)] for i in range(n + 2)]
    zone = {(i, j): (i, j) for i in range(1, n + 1) for j in range(1, m + 1)}
    murs = [((i, j), voisine) for i, j in zone for voisine in [(i + 1, j), (i, j + 1)] if voisine in zone]
    random.shuffle(murs)
    for a, b in murs:
        if zone[a] != zone[b]:
            lab[a[0]][a[1]].append(b)
            lab[b[0]][b[1]].append(a)
            zone = {case: zone[a] if z == zone[b] else z for case, z in zone.items()}
    return lab
