def carres(n):
    return [(i + 1) ** 2 for i in range(n)]


def mots_longs(mots, taille):
    return [mots[i] for i in range(len(mots)) if not len(mots[i]) < taille]


def moities_des_pairs(nombres):
    moities = [x / 2 for x in nombres]
    return [int(x) for x in moities if x == int(x)]
