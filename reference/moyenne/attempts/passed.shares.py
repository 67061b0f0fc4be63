def moyenne(notes):
    if notes:
        resultat = 0
        for i in range(len(notes)):
            resultat += notes[i] / len(notes)
        return resultat
