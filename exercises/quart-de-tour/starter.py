from PIL import Image


def tourner(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (..., ...))
    ...
    return resultat
