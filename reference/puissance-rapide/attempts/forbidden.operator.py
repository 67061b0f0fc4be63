def puissance(x, n):
    return x**n
