# message: Votre liste contient les résultats du test, et non les mots. Où se place la condition dans une
#   compréhension ?
# message.en: Your list holds the results of the test, not the words. Where does the condition go in a comprehension?
def carres(n):
    return [k * k for k in range(1, n + 1)]


def mots_longs(mots, taille):
    return [len(mot) >= taille for mot in mots]


def moities_des_pairs(nombres):
    return [nombre // 2 for nombre in nombres if nombre % 2 == 0]
