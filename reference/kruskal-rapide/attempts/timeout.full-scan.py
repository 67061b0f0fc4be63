def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    while murs:
        i, j, direction = murs.pop()
        cellule = lab[i][j]
        if direction == "est":
            voisine = lab[i][j + 1]
        else:
            voisine = lab[i + 1][j]
        if cellule.zone != voisine.zone:
            if direction == "est":
                cellule.est = False
            else:
                cellule.sud = False
            ancienne = voisine.zone
            for ligne in lab:
                for autre in ligne:
                    if autre.zone == ancienne:
                        autre.zone = cellule.zone
    return lab
