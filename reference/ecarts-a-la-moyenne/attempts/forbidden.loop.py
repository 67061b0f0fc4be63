def ecarts(notes):
    resultat = notes.copy()
    for j in range(notes.shape[1]):
        resultat[:, j] -= notes[:, j].mean()
    return resultat
