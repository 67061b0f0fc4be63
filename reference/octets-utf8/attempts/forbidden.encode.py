def nombre_octets(point):
    return len(octets(point))


def octets(point):
    return list(chr(point).encode("utf-8"))
