def doublons(mots):
    return [mot for i, mot in enumerate(mots) if mot in mots[:i]]


# message: Votre fonction ajoute un mot à chacune de ses répétitions : un mot présent trois fois figure deux fois dans
#   le résultat.
# message.en: Your function adds a word each time it is repeated: a word that is there three times is listed twice.
