from PIL import Image


def tourner(image):
    pixels = image.load()
    resultat = Image.new("RGB", (image.height, image.width))
    resultat.putdata([pixels[x, y] for x in range(image.width) for y in reversed(range(image.height))])
    return resultat
