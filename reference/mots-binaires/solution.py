def mots_binaires(n):
    if n == 0:
        return [""]
    mots = []
    for mot in mots_binaires(n - 1):
        mots.append(mot + "0")
        mots.append(mot + "1")
    return mots
