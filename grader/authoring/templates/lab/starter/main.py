from stats import moyenne


def au_dessus(notes):
    seuil = moyenne(notes)
    ...
