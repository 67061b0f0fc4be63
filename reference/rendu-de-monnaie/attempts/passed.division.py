def rendu(somme, pieces):
    liste = []
    for p in pieces:
        liste += [p] * (somme // p)
        somme %= p
    return None if somme else liste
