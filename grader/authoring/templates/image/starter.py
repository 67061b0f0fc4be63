from PIL import Image


def negatif(image):
    ...
