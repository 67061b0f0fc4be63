def indices_examines(t, x):
    indices = []
    gauche, droite = 0, len(t) - 1
    while gauche <= droite:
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
    while gauche <= droite:
        milieu = (gauche + droite) // 2
        if t[milieu] < x:
            gauche = milieu + 1
        elif t[milieu] > x:
            droite = milieu - 1
        else:
            return milieu
    return None
