# message: `horspool` trouve les bonnes occurrences, mais fait trop de pas dans un long texte. Se sert-elle des sauts,
#   avec une table calculée une seule fois ?
# message.en: `horspool` finds the right occurrences, but takes too many steps in a long text. Does it use the jumps,
#   with a table computed only once?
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
    while i + len(motif) <= len(texte):
        positions.append(i)
        lettre = texte[i + len(motif) - 1]
        i += table.get(lettre, len(motif))
    return positions


def horspool(texte, motif):
    return [i for i in range(len(texte)) if texte[i : i + len(motif)] == motif]
