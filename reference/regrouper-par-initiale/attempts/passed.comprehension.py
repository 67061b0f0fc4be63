def regrouper(mots):
    initiales = sorted({mot[0] for mot in mots})
    return {lettre: [mot for mot in mots if mot.startswith(lettre)] for lettre in initiales}
