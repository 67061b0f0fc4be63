def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    parent = list(range(hauteur * largeur))

    def racine(k):
        while parent[k] != k:
            k = parent[k]
        return k

    for i, j, direction in reversed(murs_aleatoires(hauteur, largeur)):
        ici = i * largeur + j
        la = ici + 1 if direction == "est" else ici + largeur
        a, b = racine(ici), racine(la)
        if a != b:
            parent[b] = a
            setattr(lab[i][j], direction, False)
    return lab
