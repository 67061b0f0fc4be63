# message: Vous commencez toujours par la plus grande pièce possible. Ce n'est pas toujours le meilleur choix.
# message.en: You always start with the largest possible coin. That is not always the best choice.
def rendu_optimal(somme, pieces):
    donnees = []
    for piece in sorted(pieces, reverse=True):
        donnees += [piece] * (somme // piece)
        somme %= piece
    return donnees


def minimums(somme, pieces):
    return [len(rendu_optimal(s, pieces)) for s in range(somme + 1)]
