from PIL import Image


def negative(image):
    ...
