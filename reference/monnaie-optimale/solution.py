def minimums(somme, pieces):
    table = [0]
    for s in range(1, somme + 1):
        choix = [1 + table[s - piece] for piece in pieces if piece <= s]
        table.append(min(choix))
    return table


def rendu_optimal(somme, pieces):
    table = minimums(somme, pieces)
    donnees = []
    reste = somme
    while reste > 0:
        for piece in pieces:
            if piece <= reste and table[reste - piece] == table[reste] - 1:
                donnees.append(piece)
                reste -= piece
    return donnees
