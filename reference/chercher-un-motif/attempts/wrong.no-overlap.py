# message: Vous manquez une occurrence quand elle commence avant la fin de la précédente.
# message.en: You miss an occurrence when it starts before the end of the previous one.
def lettres_communes(texte, motif, i):
    j = 0
    while j < len(motif) and texte[i + j] == motif[j]:
        j += 1
    return j


def occurrences(texte, motif):
    positions = []
    for i in range(len(texte) - len(motif) + 1):
        if lettres_communes(texte, motif, i) == len(motif):
            if not positions or i >= positions[-1] + len(motif):
                positions.append(i)
    return positions
