def chemin(lab):
    sortie = (len(lab) - 2, len(lab[0]) - 2)
    vues = set()
    trajet = []

    def explorer(case):
        vues.add(case)
        trajet.append(case)
        if case == sortie:
            return True
        i, j = case
        for voisine in lab[i][j]:
            if voisine > case and voisine not in vues and explorer(voisine):
                return True
        trajet.pop()
        return False

    return trajet if explorer((1, 1)) else None


def sortie_accessible(lab):
    return chemin(lab) is not None
