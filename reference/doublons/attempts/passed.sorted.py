def doublons(mots):
    return sorted({mot: None for i, mot in enumerate(mots) if mot in mots[:i]})
