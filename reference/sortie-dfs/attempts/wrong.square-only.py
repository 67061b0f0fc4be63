# message: La sortie est en `(n, m)`, et le labyrinthe n'est pas toujours carré.
# message.en: The exit is `(n, m)`, and the maze is not always square.
def chemin(lab):
    sortie = (len(lab) - 2, len(lab) - 2)
    vues = set()
    trajet = []

    def explorer(case):
        vues.add(case)
        trajet.append(case)
        if case == sortie:
            return True
        i, j = case
        for voisine in lab[i][j]:
            if voisine not in vues and explorer(voisine):
                return True
        trajet.pop()
        return False

    return trajet if explorer((1, 1)) else None


def sortie_accessible(lab):
    return chemin(lab) is not None
