def est_premier(n):
    d = 2
    while d * d <= n and n % d != 0:
        d += 1
    return n >= 2 and d * d > n
