# message: Il ne manque que le retour à la ligne du tout début.
# message.en: Only the line break at the very start is missing.
def dessin(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    texte = " " + "_" * (2 * m - 1) + "\n"
    for i in range(1, n + 1):
        texte += "|"
        for j in range(1, m + 1):
            bas = " " if (i + 1, j) in lab[i][j] else "_"
            droite = bas if (i, j + 1) in lab[i][j] else "|"
            texte += bas + droite
        texte += "\n"
    return texte
