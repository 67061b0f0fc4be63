# message: Quand l'algorithme est bloqué, vous renvoyez des pièces dont le total ne fait pas la somme.
# message.en: When the algorithm is stuck, you return coins that do not add up to the sum.
def rendu(somme, pieces):
    donnees = []
    reste = somme
    for piece in pieces:
        while piece <= reste:
            donnees.append(piece)
            reste = reste - piece
    return donnees
