def tourner(image):
    return image.rotate(-90, expand=True)
