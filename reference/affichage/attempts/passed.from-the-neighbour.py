def dessin(lab):
    s = "\n "
    for k in range(2 * (len(lab[0]) - 2) - 1):
        s = s + "_"
    for i in range(1, len(lab) - 1):
        s = s + "\n|"
        for j in range(1, len(lab[i]) - 1):
            sud = (i, j) not in lab[i + 1][j]
            est = (i, j) not in lab[i][j + 1]
            if sud and est:
                s = s + "_|"
            elif est:
                s = s + " |"
            elif sud:
                s = s + "__"
            else:
                s = s + "  "
    return s + "\n"
