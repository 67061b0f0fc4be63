# message: Les cellules renumérotées doivent aussi entrer dans la liste de leur nouvelle zone.
# message.en: The renumbered cells must also go into the list of their new zone.
def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    membres = {cellule.zone: [cellule] for ligne in lab for cellule in ligne}
    while murs:
        i, j, direction = murs.pop()
        cellule = lab[i][j]
        voisine = lab[i][j + 1] if direction == "est" else lab[i + 1][j]
        if cellule.zone != voisine.zone:
            if direction == "est":
                cellule.est = False
            else:
                cellule.sud = False
            petite, grande = voisine.zone, cellule.zone
            if len(membres[petite]) > len(membres[grande]):
                petite, grande = grande, petite
            for autre in membres[petite]:
                autre.zone = grande
    return lab
