import numpy as np


def suivante(grille):
    resultat = np.zeros(grille.shape)
    for i, j in np.ndindex(grille.shape):
        voisines = grille[max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2].sum() - grille[i, j]
        resultat[i, j] = voisines == 3 or (voisines == 2 and grille[i, j])
    return resultat
