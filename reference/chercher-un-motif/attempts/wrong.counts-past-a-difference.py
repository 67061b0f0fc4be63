# message: Vous comptez aussi les lettres égales qui viennent après la première différence.
# message.en: You also count the equal letters that come after the first difference.
def lettres_communes(texte, motif, i):
    j = 0
    for k in range(len(motif)):
        if texte[i + k] == motif[k]:
            j += 1
    return j


def occurrences(texte, motif):
    positions = []
    for i in range(len(texte) - len(motif) + 1):
        if lettres_communes(texte, motif, i) == len(motif):
            positions.append(i)
    return positions
