def mots_binaires(n):
    mots = [""]
    for _ in range(n):
        mots = [mot + bit for mot in mots for bit in "01"]
    return mots
