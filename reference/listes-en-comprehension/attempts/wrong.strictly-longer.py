# message: Les mots qui ont exactement `taille` caractères sont écartés, alors qu'il faut les garder.
# message.en: Words of exactly `taille` characters are left out, whereas they must be kept.
def carres(n):
    return [k * k for k in range(1, n + 1)]


def mots_longs(mots, taille):
    return [mot for mot in mots if len(mot) > taille]


def moities_des_pairs(nombres):
    return [nombre // 2 for nombre in nombres if nombre % 2 == 0]
