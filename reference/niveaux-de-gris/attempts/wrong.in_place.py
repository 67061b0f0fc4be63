# message: L'image donnée a perdu ses couleurs : le gris doit aller dans une nouvelle image.
# message.en: The given image has lost its colours: the grey must go in a new image.
def niveau(rouge, vert, bleu):
    return (rouge + vert + bleu) // 3


def en_gris(image):
    largeur, hauteur = image.size
    resultat = image
    for x in range(largeur):
        for y in range(hauteur):
            rouge, vert, bleu = image.getpixel((x, y))
            gris = niveau(rouge, vert, bleu)
            resultat.putpixel((x, y), (gris, gris, gris))
    return resultat
