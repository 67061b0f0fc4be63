def points(victoires, nuls):
    print(3 * victoires + nuls)


def annoncer(equipe, total):
    return equipe, "a", total, "points"
