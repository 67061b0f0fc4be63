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
            resultat.putpixel((x, y), (gris, gris, gris))
    return resultat
