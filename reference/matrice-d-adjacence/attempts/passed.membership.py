def vers_matrice(g):
    return [[1 if b in g[a] else 0 for b in sorted(g)] for a in sorted(g)]


def vers_listes(m):
    g = {a: [] for a in range(len(m))}
    for b in g:
        for a, ligne in enumerate(m):
            if ligne[b]:
                g[a].append(b)
    return g
