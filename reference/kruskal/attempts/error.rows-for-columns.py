# message: `i` est la ligne et `j` la colonne : la voisine à l'est est sur la même ligne.
# message.en: `i` is the row and `j` the column: the neighbour to the east is in the same row.
def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    while murs:
        i, j, direction = murs.pop()
        cellule = lab[i][j]
        if direction == "est":
            voisine = lab[i + 1][j]
        else:
            voisine = lab[i][j + 1]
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
