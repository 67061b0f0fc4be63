def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    while murs != []:
        i, j, direction = murs.pop()
        if direction == "est":
            k, l = i, j + 1
        else:
            k, l = i + 1, j
        zone_1 = lab[i][j].zone
        zone_2 = lab[k][l].zone
        if zone_1 != zone_2:
            if direction == "est":
                lab[i][j].est = False
            else:
                lab[i][j].sud = False
            for a in range(hauteur):
                for b in range(largeur):
                    if lab[a][b].zone == zone_2:
                        lab[a][b].zone = zone_1
    return lab
