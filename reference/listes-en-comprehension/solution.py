def carres(n):
    return [k * k for k in range(1, n + 1)]


def mots_longs(mots, taille):
    return [mot for mot in mots if len(mot) >= taille]


def moities_des_pairs(nombres):
    return [nombre // 2 for nombre in nombres if nombre % 2 == 0]
