# message: Les zones ne changent jamais, donc tous les murs tombent. Fusionnez les deux zones après chaque mur
#   abattu.
# message.en: The zones never change, so every wall falls. Merge the two zones after each fallen wall.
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
    return lab
