def joli_labyrinthe(n, m):
    lab = [[[] for _ in range(m + 2)] for _ in range(n + 2)]
    ...
    return lab
