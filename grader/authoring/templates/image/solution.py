from PIL import Image


def negatif(image):
    resultat = Image.new("RGB", image.size)
    for y in range(image.height):
        for x in range(image.width):
            r, v, b = image.getpixel((x, y))
            resultat.putpixel((x, y), (255 - r, 255 - v, 255 - b))
    return resultat
