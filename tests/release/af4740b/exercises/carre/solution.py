def carre(n):
    return n * n
