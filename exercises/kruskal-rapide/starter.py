def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    # Repartez de votre solution précédente, et changez la façon de fusionner.
    # Start from your previous solution, and change the way it merges.
    ...
    return lab
