import numpy as np


def centre(measures):
    return measures - np.mean(measures, axis=0)
