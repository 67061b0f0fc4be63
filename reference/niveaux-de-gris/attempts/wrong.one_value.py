# message: Votre image est rouge : un pixel gris a besoin de ses trois valeurs.
# message.en: Your image is red: a grey pixel needs all three of its values.
from PIL import Image


def niveau(rouge, vert, bleu):
    return (rouge + vert + bleu) // 3


def en_gris(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (largeur, hauteur))
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            gris = niveau(rouge, vert, bleu)
            resultat.putpixel((x, y), gris)
    return resultat
