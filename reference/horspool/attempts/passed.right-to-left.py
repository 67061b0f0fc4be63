def decalages(motif):
    table = {}
    for distance in range(1, len(motif)):
        if motif[-1 - distance] not in table:
            table[motif[-1 - distance]] = distance
    return table


def chercher(texte, motif):
    m, table = len(motif), decalages(motif)
    essais, trouvees = [], []
    fin = m - 1
    while fin < len(texte):
        essais.append(fin - m + 1)
        if all(texte[fin - k] == motif[-1 - k] for k in range(m)):
            trouvees.append(fin - m + 1)
        fin += table[texte[fin]] if texte[fin] in table else m
    return essais, trouvees


def positions_essayees(texte, motif):
    return chercher(texte, motif)[0]


def horspool(texte, motif):
    return chercher(texte, motif)[1]
