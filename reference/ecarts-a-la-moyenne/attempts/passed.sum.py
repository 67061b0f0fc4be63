import numpy as np


def ecarts(notes):
    moyennes = np.sum(notes.T, axis=1) / len(notes)
    return notes - np.tile(moyennes, (len(notes), 1))
