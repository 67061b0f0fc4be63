# message: Quand une lettre revient dans le motif, vous gardez son plus grand décalage : ce saut peut manquer une
#   occurrence.
# message.en: When a letter comes back in the pattern, you keep its largest shift: that jump may miss an occurrence.
def decalages(motif):
    dernier = len(motif) - 1
    table = {}
    for j in range(dernier - 1, -1, -1):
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
    return [i for i in positions_essayees(texte, motif) if texte[i : i + len(motif)] == motif]
