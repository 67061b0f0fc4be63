# message: Votre fonction ne trouve un doublon que si ses deux exemplaires se suivent. Ils peuvent être loin l'un de
#   l'autre.
# message.en: Your function finds a duplicate only if its two copies are side by side. They may be far apart.
def doublons(mots):
    resultat = []
    for i in range(len(mots) - 1):
        if mots[i] == mots[i + 1] and mots[i] not in resultat:
            resultat.append(mots[i])
    return resultat
