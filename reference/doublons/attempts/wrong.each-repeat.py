def doublons(mots):
    return [mot for i, mot in enumerate(mots) if mot in mots[:i]]
