import random


def labyrinthe_aleatoire(n, m, seuil):
    cases = [(i, j) for i in range(1, n + 1) for j in range(1, m + 1)]
    murs = [((i, j), (i + 1, j)) for i, j in cases if i < n] + [((i, j), (i, j + 1)) for i, j in cases if j < m]
    ouverts = {mur for mur in murs if random.choices([True, False], [seuil, 1 - seuil])[0]}
    ouverts |= {(b, a) for a, b in ouverts}

    def voisines(i, j):
        return [v for v in [(i - 1, j), (i, j - 1), (i, j + 1), (i + 1, j)] if ((i, j), v) in ouverts]

    return [[voisines(i, j) for j in range(m + 2)] for i in range(n + 2)]
