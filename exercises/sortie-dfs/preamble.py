def dessine_chemin(lab, cases):
    """Affiche le labyrinthe, avec un « o » dans chacune des cases données."""
    n, m = len(lab) - 2, len(lab[0]) - 2
    print("+---" * m + "+")
    for i in range(1, n + 1):
        milieu, bas = "|", "+"
        for j in range(1, m + 1):
            milieu += " o " if cases and (i, j) in cases else "   "
            milieu += " " if (i, j + 1) in lab[i][j] else "|"
            bas += "   +" if (i + 1, j) in lab[i][j] else "---+"
        print(milieu)
        print(bas)
