MODELES = ["0xxxxxxx", "110xxxxx 10xxxxxx", "1110xxxx 10xxxxxx 10xxxxxx", "11110xxx 10xxxxxx 10xxxxxx 10xxxxxx"]


def nombre_octets(point):
    return len(octets(point))


def octets(point):
    for modele in MODELES:
        places = modele.count("x")
        if point < 2**places:
            for bit in bin(point)[2:].zfill(places):
                modele = modele.replace("x", bit, 1)
            return [int(octet, 2) for octet in modele.split()]
