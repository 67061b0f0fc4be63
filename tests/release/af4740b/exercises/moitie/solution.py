def moitie(n):
    return n / 2
