# message: Votre fonction ne garde que les mots présents exactement deux fois. Un mot présent trois fois est aussi un
#   doublon.
# message.en: Your function keeps only the words that are there exactly twice. A word that is there three times is a
#   duplicate too.
def doublons(mots):
    vus = {}
    for mot in mots:
        vus[mot] = vus.get(mot, 0) + 1
    return [mot for mot in vus if vus[mot] == 2]
