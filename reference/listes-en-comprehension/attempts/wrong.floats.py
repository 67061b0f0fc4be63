# message: Vos moitiés sont des flottants : l'opérateur `/` ne donne jamais un entier.
# message.en: Your halves are floats: the `/` operator never gives an integer.
def carres(n):
    return [k * k for k in range(1, n + 1)]


def mots_longs(mots, taille):
    return [mot for mot in mots if len(mot) >= taille]


def moities_des_pairs(nombres):
    return [nombre / 2 for nombre in nombres if nombre % 2 == 0]
