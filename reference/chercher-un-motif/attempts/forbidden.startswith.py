def lettres_communes(texte, motif, i):
    j = 0
    while j < len(motif) and texte[i + j] == motif[j]:
        j += 1
    return j


def occurrences(texte, motif):
    positions = []
    for i in range(len(texte) - len(motif) + 1):
        if texte.startswith(motif, i):
            positions.append(i)
    return positions
