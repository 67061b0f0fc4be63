def est_premier(n):
    diviseurs = 0
    for d in range(1, n + 1):
        if n % d == 0:
            diviseurs += 1
    return diviseurs == 2
