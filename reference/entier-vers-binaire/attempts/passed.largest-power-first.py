def vers_binaire(n):
    poids = 1
    while 2 * poids <= n:
        poids *= 2
    bits = ""
    while poids >= 1:
        if n >= poids:
            bits += "1"
            n -= poids
        else:
            bits += "0"
        poids //= 2
    return bits
