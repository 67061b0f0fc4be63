import random


def joli_labyrinthe(n, m):
    lab = [[[] for j in range(m + 2)] for i in range(n + 2)]
    depart = (random.randint(1, n), random.randint(1, m))
    vues = {depart}
    pile = [depart]
    while pile:
        i, j = pile.pop()
        neuves = [(a, b) for a, b in voisins_aleatoires(i, j) if 1 <= a <= n and 1 <= b <= m and (a, b) not in vues]
        for a, b in neuves:
            lab[i][j].append((a, b))
            lab[a][b].append((i, j))
            vues.add((a, b))
            pile.append((a, b))
    return lab


# message: Votre programme ouvre les murs vers tous les voisins neufs d'une case avant d'avancer. Un parcours en
#   profondeur n'en ouvre qu'un à la fois.
# message.en: Your program opens the walls to all the new neighbours of a cell before it moves on. A depth-first search
#   opens only one at a time.
