from stats import moyenne


def au_dessus(notes):
    seuil = moyenne(notes)
    return [note for note in notes if note > seuil]
