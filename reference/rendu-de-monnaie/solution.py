def rendu(somme, pieces):
    donnees = []
    reste = somme
    for piece in pieces:
        while piece <= reste:
            donnees.append(piece)
            reste = reste - piece
    if reste > 0:
        return None
    return donnees
