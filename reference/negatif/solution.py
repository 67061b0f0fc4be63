from PIL import Image


def negatif(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (largeur, hauteur))
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            resultat.putpixel((x, y), (255 - rouge, 255 - vert, 255 - bleu))
    return resultat
