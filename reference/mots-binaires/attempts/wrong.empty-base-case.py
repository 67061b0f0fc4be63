# message: Votre liste est toujours vide. Combien de mots le cas de base fournit-il aux autres appels ?
# message.en: Your list is always empty. How many words does the base case give to the other calls?
def mots_binaires(n):
    if n == 0:
        return []
    mots = []
    for mot in mots_binaires(n - 1):
        mots.append(mot + "0")
        mots.append(mot + "1")
    return mots
