def joli_labyrinthe(n, m):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    vue = [[i in (0, n + 1) or j in (0, m + 1) for j in range(m + 2)] for i in range(n + 2)]

    def creuser(i, j):
        for k, p in voisins_aleatoires(i, j):
            if not vue[k][p]:
                lab[i][j].append((k, p))
                lab[k][p].append((i, j))
                creuser(k, p)

    creuser(1, 1)
    return lab


# message: Le parcours ne s'arrête jamais : il retourne dans des cases où il est déjà passé. À quel moment une case
#   est-elle marquée comme visitée ?
# message.en: The walk never stops: it goes back into cells where it has already been. When is a cell marked as visited?
