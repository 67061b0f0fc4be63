# message: Les cases vues sont gardées d'un appel à l'autre. Créez cet ensemble dans la fonction, et non en variable
#   globale ou en valeur par défaut.
# message.en: The cells seen are kept from one call to the next. Make that set inside the function, not as a global
#   or a default value.
def chemin(lab, vues=set()):
    sortie = (len(lab) - 2, len(lab[0]) - 2)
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
