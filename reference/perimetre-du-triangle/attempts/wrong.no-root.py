# message: Votre fonction `distance` renvoie le carré de la distance. Il manque une étape de la formule.
# message.en: Your function `distance` returns the square of the distance. A step of the formula is missing.
def distance(xa, ya, xb, yb):
    return (xb - xa) ** 2 + (yb - ya) ** 2


def perimetre(xa, ya, xb, yb, xc, yc):
    return distance(xa, ya, xb, yb) + distance(xb, yb, xc, yc) + distance(xc, yc, xa, ya)
