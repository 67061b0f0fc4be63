# message: Avec un mur au sud et pas à l'est, les deux caractères sont `"__"`.
# message.en: With a south wall and no east wall, the two characters are `"__"`.
def dessin(lab):
    n, m = len(lab) - 2, len(lab[0]) - 2
    texte = "\n " + "_" * (2 * m - 1) + "\n"
    for i in range(1, n + 1):
        texte += "|"
        for j in range(1, m + 1):
            bas = " " if (i + 1, j) in lab[i][j] else "_"
            droite = " " if (i, j + 1) in lab[i][j] else "|"
            texte += bas + droite
        texte += "\n"
    return texte
