# message: Le trait du haut a un `_` de trop.
# message.en: The top line has one `_` too many.
def dessin(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    texte = "\n " + "_" * (2 * m) + "\n"
    for i in range(1, n + 1):
        texte += "|"
        for j in range(1, m + 1):
            bas = " " if (i + 1, j) in lab[i][j] else "_"
            droite = bas if (i, j + 1) in lab[i][j] else "|"
            texte += bas + droite
        texte += "\n"
    return texte
