def joli_labyrinthe(n, m):
    lab = [[[] for j in range(m + 2)] for i in range(n + 2)]
    restantes = {(i, j) for i in range(1, n + 1) for j in range(1, m + 1)}
    pile = [(None, (n, m))]
    while pile:
        origine, case = pile.pop()
        if case in restantes:
            restantes.remove(case)
            if origine:
                lab[origine[0]][origine[1]].append(case)
                lab[case[0]][case[1]].append(origine)
            pile.extend((case, voisine) for voisine in voisins_aleatoires(*case))
    return lab
