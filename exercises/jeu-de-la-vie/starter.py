import numpy as np


def suivante(grille):
    resultat = np.zeros_like(grille)
    ...
    return resultat
