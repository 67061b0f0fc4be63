import numpy as np


def centrer(mesures):
    return mesures - np.mean(mesures, axis=0)
