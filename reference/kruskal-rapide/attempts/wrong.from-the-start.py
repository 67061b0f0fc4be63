# message: Votre labyrinthe est bien formé, mais les murs sont pris depuis le début de la liste. Prenez-les depuis la
#   fin.
# message.en: Your maze is sound, but the walls are taken from the start of the list. Take them from the end.
def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    parent = list(range(hauteur * largeur))

    def racine(k):
        while parent[k] != k:
            parent[k] = parent[parent[k]]
            k = parent[k]
        return k

    for i, j, direction in murs_aleatoires(hauteur, largeur):
        ici = i * largeur + j
        la = ici + 1 if direction == "est" else ici + largeur
        a, b = racine(ici), racine(la)
        if a != b:
            parent[b] = a
            setattr(lab[i][j], direction, False)
    return lab
