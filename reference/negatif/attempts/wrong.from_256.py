# message: Le blanc vaut 255, et non 256.
# message.en: White is 255, and not 256.
from PIL import Image


def negatif(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (largeur, hauteur))
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            resultat.putpixel((x, y), (256 - rouge, 256 - vert, 256 - bleu))
    return resultat
