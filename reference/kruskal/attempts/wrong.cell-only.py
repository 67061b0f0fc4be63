# message: Une seule cellule a changé de zone. Toutes celles de son ancienne zone doivent la suivre.
# message.en: Only one cell changed zone. Every cell of its old zone must follow it.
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
            cellule.zone = voisine.zone
    return lab
