# message: Votre image tourne dans l'autre sens.
# message.en: Your image turns the other way.
from PIL import Image


def tourner(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (hauteur, largeur))
    for x in range(largeur):
        for y in range(hauteur):
            resultat.putpixel((y, largeur - 1 - x), image.getpixel((x, y)))
    return resultat
