def chemin(lab):
    sortie = (len(lab) - 2, len(lab[0]) - 2)
    trajet = []

    def explorer(case):
        trajet.append(case)
        if case == sortie:
            return True
        i, j = case
        for voisine in lab[i][j]:
            if voisine not in trajet and explorer(voisine):
                return True
        trajet.pop()
        return False

    return trajet if explorer((1, 1)) else None


def sortie_accessible(lab):
    return chemin(lab) is not None
