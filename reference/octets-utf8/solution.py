# La valeur du premier octet sans ses x, selon le nombre d'octets.
PREFIXES = {1: 0, 2: 192, 3: 224, 4: 240}


def nombre_octets(point):
    if point <= 127:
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
