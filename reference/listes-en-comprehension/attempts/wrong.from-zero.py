# message: Vos carrés vont de 0 à `n - 1`. Quels entiers `range(n)` parcourt-il ?
# message.en: Your squares go from 0 to `n - 1`. Which integers does `range(n)` go through?
def carres(n):
    return [k * k for k in range(n)]


def mots_longs(mots, taille):
    return [mot for mot in mots if len(mot) >= taille]


def moities_des_pairs(nombres):
    return [nombre // 2 for nombre in nombres if nombre % 2 == 0]
