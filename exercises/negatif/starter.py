from PIL import Image


def negatif(image):
    resultat = Image.new("RGB", image.size)
    ...
    return resultat
