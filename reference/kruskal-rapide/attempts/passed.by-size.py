def chef(parents, case):
    return case if case not in parents else chef(parents, parents[case])


def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    parents, tailles = {}, {}
    for i, j, direction in murs_aleatoires(hauteur, largeur)[::-1]:
        voisine = (i, j + 1) if direction == "est" else (i + 1, j)
        a, b = sorted((chef(parents, (i, j)), chef(parents, voisine)), key=lambda case: tailles.get(case, 1))
        if a != b:
            parents[a] = b
            tailles[b] = tailles.get(a, 1) + tailles.get(b, 1)
            if direction == "est":
                lab[i][j].est = False
            else:
                lab[i][j].sud = False
    return lab
