# message: La fusion s'arrête en route : dès que la voisine est renumérotée, `voisine.zone` n'est plus l'ancien
#   numéro. Notez-le avant la boucle.
# message.en: The merge stops half way: once the neighbour is renumbered, `voisine.zone` is no longer the old
#   number. Note it before the loop.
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
            for ligne in lab:
                for autre in ligne:
                    if autre.zone == voisine.zone:
                        autre.zone = cellule.zone
    return lab
