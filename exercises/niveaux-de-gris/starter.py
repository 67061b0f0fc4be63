from PIL import Image


def niveau(rouge, vert, bleu): ...


def en_gris(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (largeur, hauteur))
    ...
    return resultat
