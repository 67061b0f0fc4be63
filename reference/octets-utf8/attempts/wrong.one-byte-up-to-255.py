# message: Vous gardez un seul octet pour les points de code de 128 à 255. Combien y a-t-il de `x` dans le premier
#   modèle ?
# message.en: You keep a single byte for the code points from 128 to 255. How many `x` does the first pattern have?
# La valeur du premier octet sans ses x, selon le nombre d'octets.
PREFIXES = {1: 0, 2: 192, 3: 224, 4: 240}


def nombre_octets(point):
    if point <= 255:
        return 1
    if point <= 2047:
        return 2
    if point <= 65535:
        return 3
    return 4


def octets(point):
    taille = nombre_octets(point)
    suite = []
    for _ in range(taille - 1):
        suite = [128 + point % 64] + suite
        point = point // 64
    return [PREFIXES[taille] + point] + suite
