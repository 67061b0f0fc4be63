def niveau(*valeurs):
    return int(sum(valeurs) / len(valeurs))


def en_gris(image):
    copie = image.copy()
    pixels = copie.load()
    for numero in range(image.width * image.height):
        position = divmod(numero, image.height)
        pixels[position] = (niveau(*pixels[position]),) * 3
    return copie
