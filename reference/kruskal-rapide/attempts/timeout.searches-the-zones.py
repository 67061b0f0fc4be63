def zone_de(zones, case):
    for zone in zones:
        if case in zone:
            return zone


def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    zones = [{(i, j)} for i in range(hauteur) for j in range(largeur)]
    for i, j, direction in reversed(murs_aleatoires(hauteur, largeur)):
        a = zone_de(zones, (i, j))
        b = zone_de(zones, (i, j + 1) if direction == "est" else (i + 1, j))
        if a is not b:
            setattr(lab[i][j], direction, False)
            a.update(b)
            b.clear()
    return lab
