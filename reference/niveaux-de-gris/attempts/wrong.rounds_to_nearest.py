# message: Votre moyenne est arrondie à l'entier le plus proche, et non vers le bas.
# message.en: Your mean is rounded to the nearest integer, and not down.
from PIL import Image


def niveau(rouge, vert, bleu):
    return round((rouge + vert + bleu) / 3)


def en_gris(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (largeur, hauteur))
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            gris = niveau(rouge, vert, bleu)
            resultat.putpixel((x, y), (gris, gris, gris))
    return resultat
