def hanoi(n, depart, arrivee, relais):
    coups = []

    def deplacer(k, a, b, c):
        if k > 0:
            deplacer(k - 1, a, c, b)
            coups.append((a, b))
            deplacer(k - 1, c, b, a)

    deplacer(n, depart, arrivee, relais)
    return coups
