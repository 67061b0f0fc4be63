def points(victoires, nuls):
    return 3 * victoires + nuls


def annoncer(equipe, total):
    print(equipe, "a", total, "points")
