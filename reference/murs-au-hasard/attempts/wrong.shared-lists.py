import random


def labyrinthe_aleatoire(n, m, seuil):
    lab = [[[]] * (m + 2) for _ in range(n + 2)]
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            for k, p in [(i, j + 1), (i + 1, j)]:
                if k <= n and p <= m and random.random() < seuil:
                    lab[i][j].append((k, p))
                    lab[k][p].append((i, j))
    return lab


# message: Toutes les cases d'une ligne partagent une même liste : ce qu'on ajoute à l'une apparaît dans les autres.
#   Regardez comment `lab` est construit.
# message.en: All the cells of a row share one list: what is added to one shows in the others. Look at how `lab` is
#   built.
