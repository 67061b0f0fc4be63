# message: Les cases sont numérotées à partir de 1 : la ligne 0 et la colonne 0 sont la bordure.
# message.en: Cells count from 1: row 0 and column 0 are the border.
def dessin(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    texte = "\n " + "_" * (2 * m - 1) + "\n"
    for i in range(n):
        texte += "|"
        for j in range(m):
            bas = " " if (i + 1, j) in lab[i][j] else "_"
            droite = bas if (i, j + 1) in lab[i][j] else "|"
            texte += bas + droite
        texte += "\n"
    return texte
