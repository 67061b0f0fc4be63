def negatif(image):
    return image.point(lambda valeur: 255 - valeur)
