def hanoi(n, depart, arrivee, relais):
    tiges = [depart, relais, arrivee] if n % 2 else [depart, arrivee, relais]
    return [(tiges[(k & k - 1) % 3], tiges[((k | k - 1) + 1) % 3]) for k in range(1, 2**n)]
