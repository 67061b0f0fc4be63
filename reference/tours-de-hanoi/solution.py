def hanoi(n, depart, arrivee, relais):
    if n == 0:
        return []
    degager = hanoi(n - 1, depart, relais, arrivee)
    ramener = hanoi(n - 1, relais, arrivee, depart)
    return degager + [(depart, arrivee)] + ramener
