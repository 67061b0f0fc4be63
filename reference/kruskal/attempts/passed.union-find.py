def labyrinthe(hauteur: int, largeur: int) -> list:
    lab = base_labyrinthe(hauteur, largeur)
    chef = list(range(hauteur * largeur))

    def trouver(x):
        while chef[x] != x:
            chef[x] = chef[chef[x]]
            x = chef[x]
        return x

    for i, j, direction in reversed(murs_aleatoires(hauteur, largeur)):
        ici = i * largeur + j
        a, b = trouver(ici), trouver(ici + (1 if direction == "est" else largeur))
        if a != b:
            chef[a] = b
            setattr(lab[i][j], direction, False)
    for ligne in lab:
        for cellule in ligne:
            cellule.zone = trouver(cellule.zone)
    return lab
