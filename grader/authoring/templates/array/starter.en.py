import numpy as np


def centre(measures):
    ...
