from PIL import Image


def tourner(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (hauteur, largeur))
    for x in range(largeur):
        for y in range(hauteur):
            resultat.putpixel((hauteur - 1 - y, x), image.getpixel((x, y)))
    return resultat
