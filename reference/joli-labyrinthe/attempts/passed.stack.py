import random


def joli_labyrinthe(n, m):
    lab = [[[] for j in range(m + 2)] for i in range(n + 2)]
    depart = (random.randint(1, n), random.randint(1, m))
    vues = {depart}
    pile = [depart]
    while pile:
        i, j = pile[-1]
        neuves = [(a, b) for a, b in voisins_aleatoires(i, j) if 1 <= a <= n and 1 <= b <= m and (a, b) not in vues]
        if neuves:
            a, b = neuves[0]
            lab[i][j].append((a, b))
            lab[a][b].append((i, j))
            vues.add((a, b))
            pile.append((a, b))
        else:
            pile.pop()
    return lab
