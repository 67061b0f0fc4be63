from PIL import Image


def negative(image):
    result = Image.new("RGB", image.size)
    for y in range(image.height):
        for x in range(image.width):
            r, g, b = image.getpixel((x, y))
            result.putpixel((x, y), (255 - r, 255 - g, 255 - b))
    return result
