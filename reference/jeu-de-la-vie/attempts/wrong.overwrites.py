import numpy as np


def calculer(grille):
    entouree = np.pad(grille, 1)
    par_trois_lignes = entouree[:-2] + entouree[1:-1] + entouree[2:]
    par_carres = par_trois_lignes[:, :-2] + par_trois_lignes[:, 1:-1] + par_trois_lignes[:, 2:]
    voisines = par_carres - grille
    return np.where(voisines == 2, grille, voisines == 3)


def suivante(grille):
    grille[:] = calculer(grille)
    return grille


# message: Votre fonction écrit dans `grille`. Elle doit renvoyer un nouveau tableau, et laisser celui-ci intact.
# message.en: Your function writes into `grille`. It must return a new array, and leave that one as it is.
