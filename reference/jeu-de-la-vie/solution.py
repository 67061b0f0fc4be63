import numpy as np


def suivante(grille):
    entouree = np.pad(grille, 1)
    par_trois_lignes = entouree[:-2] + entouree[1:-1] + entouree[2:]
    par_carres = par_trois_lignes[:, :-2] + par_trois_lignes[:, 1:-1] + par_trois_lignes[:, 2:]
    voisines = par_carres - grille
    return np.where(voisines == 2, grille, voisines == 3)
