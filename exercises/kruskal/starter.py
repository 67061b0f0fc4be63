def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    while murs:
        i, j, direction = murs.pop()
        cellule = lab[i][j]
        if direction == "est":
            voisine = ...
        else:
            voisine = ...
        if ...:  # le mur sépare deux zones / the wall parts two zones
            # abattre le mur / knock the wall down
            ...
            # fusionner les deux zones / merge the two zones
            ...
    return lab
