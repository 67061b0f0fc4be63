def lettres_communes(texte, motif, i):
    for k in range(len(motif), -1, -1):
        if texte[i : i + k] == motif[:k]:
            return k


def occurrences(texte, motif):
    return [i for i in range(len(texte)) if texte[i : i + len(motif)] == motif]
