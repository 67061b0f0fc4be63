def doublons(mots):
    vus = {}
    for mot in mots:
        vus[mot] = vus.get(mot, 0) + 1
    return [mot for mot in vus if vus[mot] >= 2]
