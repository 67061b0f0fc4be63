# message: Échanger `x` et `y` donne un reflet : la ligne du haut doit aller à droite.
# message.en: Swapping `x` and `y` gives a mirror image: the top row must go to the right.
from PIL import Image


def tourner(image):
    largeur, hauteur = image.size
    resultat = Image.new("RGB", (hauteur, largeur))
    for x in range(largeur):
        for y in range(hauteur):
            resultat.putpixel((y, x), image.getpixel((x, y)))
    return resultat
