# message: Le parent d'une cellule n'est pas toujours le représentant : remontez jusqu'en haut.
# message.en: A cell's parent is not always the top of its zone: climb all the way up.
def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    parent = list(range(hauteur * largeur))

    def racine(k):
        return parent[k]

    for i, j, direction in reversed(murs_aleatoires(hauteur, largeur)):
        ici = i * largeur + j
        la = ici + 1 if direction == "est" else ici + largeur
        a, b = racine(ici), racine(la)
        if a != b:
            parent[b] = a
            setattr(lab[i][j], direction, False)
    return lab
