# message: Chaque valeur de pièce n'est donnée qu'une fois, alors qu'il en faut parfois plusieurs.
# message.en: Each value of coin is given only once, though several are sometimes needed.
def rendu(somme, pieces):
    donnees = []
    reste = somme
    for piece in pieces:
        if piece <= reste:
            donnees.append(piece)
            reste = reste - piece
    if reste > 0:
        return None
    return donnees
