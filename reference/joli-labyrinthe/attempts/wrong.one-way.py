def joli_labyrinthe(n, m):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    vue = [[i in (0, n + 1) or j in (0, m + 1) for j in range(m + 2)] for i in range(n + 2)]

    def creuser(i, j):
        vue[i][j] = True
        for k, p in voisins_aleatoires(i, j):
            if not vue[k][p]:
                lab[i][j].append((k, p))
                creuser(k, p)

    creuser(1, 1)
    return lab


# message: Vos passages mènent vers la nouvelle case, mais ne permettent pas d'en revenir. Ouvrir un mur change les
#   listes de deux cases.
# message.en: Your passages lead to the new cell, but not back from it. Opening a wall changes the lists of two cells.
