# message: Votre liste contient aussi les mots plus courts, qui ne devaient servir qu'à construire les autres.
# message.en: Your list also holds the shorter words, which should only have served to build the others.
def mots_binaires(n):
    if n == 0:
        return [""]
    mots = mots_binaires(n - 1)
    for mot in list(mots):
        if len(mot) == n - 1:
            mots.append(mot + "0")
            mots.append(mot + "1")
    return mots
