# message: Votre recherche s'arrête alors qu'il reste un élément dans la zone. Regardez la condition de la boucle.
# message.en: Your search stops while one element is left in the zone. Look at the condition of the loop.
def indices_examines(t, x):
    indices = []
    gauche, droite = 0, len(t) - 1
    while gauche < droite:
        milieu = (gauche + droite) // 2
        indices.append(milieu)
        if t[milieu] < x:
            gauche = milieu + 1
        elif t[milieu] > x:
            droite = milieu - 1
        else:
            return indices
    return indices


def dichotomie(t, x):
    gauche, droite = 0, len(t) - 1
    while gauche < droite:
        milieu = (gauche + droite) // 2
        if t[milieu] < x:
            gauche = milieu + 1
        elif t[milieu] > x:
            droite = milieu - 1
        else:
            return milieu
    return None
