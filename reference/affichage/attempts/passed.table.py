MOTIFS = {(False, False): "_|", (True, False): " |", (False, True): "__", (True, True): "  "}


def dessin(lab):
    lignes = ["", " " + "_" * (2 * len(lab[0]) - 5)]
    for i, ligne in enumerate(lab[1:-1], 1):
        cases = [MOTIFS[(i + 1, j) in v, (i, j + 1) in v] for j, v in enumerate(ligne[1:-1], 1)]
        lignes.append("|" + "".join(cases))
    return "\n".join(lignes) + "\n"
