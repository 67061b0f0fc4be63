import numpy as np


def centrer(mesures):
    ...
