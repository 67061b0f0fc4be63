def doublons(mots):
    return [mot for mot in dict.fromkeys(mots) if mots.count(mot) > 1]
