# message: C'est le représentant d'une zone qu'il faut accrocher à l'autre, pas la cellule voisine elle-même.
# message.en: Hang the top of one zone under the other, not the neighbouring cell itself.
def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    parent = list(range(hauteur * largeur))

    def racine(k):
        while parent[k] != k:
            parent[k] = parent[parent[k]]
            k = parent[k]
        return k

    for i, j, direction in reversed(murs_aleatoires(hauteur, largeur)):
        ici = i * largeur + j
        la = ici + 1 if direction == "est" else ici + largeur
        a, b = racine(ici), racine(la)
        if a != b:
            parent[la] = a
            setattr(lab[i][j], direction, False)
    return lab
