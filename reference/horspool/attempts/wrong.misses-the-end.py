# message: Vous n'essayez pas la position où le motif finit exactement avec le texte.
# message.en: You do not try the position at which the pattern ends exactly with the text.
def decalages(motif):
    dernier = len(motif) - 1
    table = {}
    for j in range(dernier):
        table[motif[j]] = dernier - j
    return table


def positions_essayees(texte, motif):
    table = decalages(motif)
    positions = []
    i = 0
    while i + len(motif) < len(texte):
        positions.append(i)
        lettre = texte[i + len(motif) - 1]
        i += table.get(lettre, len(motif))
    return positions


def horspool(texte, motif):
    return [i for i in positions_essayees(texte, motif) if texte[i : i + len(motif)] == motif]
