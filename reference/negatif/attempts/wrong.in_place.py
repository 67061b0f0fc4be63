# message: Dessinez dans une nouvelle image, et non dans celle qui est donnée.
# message.en: Draw in a new image, and not in the given one.


def negatif(image):
    largeur, hauteur = image.size
    resultat = image
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            resultat.putpixel((x, y), (255 - rouge, 255 - vert, 255 - bleu))
    return resultat
