# message: La zone finit par ne plus rétrécir. L'élément du milieu vient d'être examiné : il ne doit pas y rester.
# message.en: In the end, the zone no longer shrinks. The middle element has just been examined: it must not stay in it.
def indices_examines(t, x):
    indices = []
    gauche, droite = 0, len(t) - 1
    while gauche <= droite:
        milieu = (gauche + droite) // 2
        indices.append(milieu)
        if t[milieu] < x:
            gauche = milieu
        elif t[milieu] > x:
            droite = milieu
        else:
            return indices
    return indices


def dichotomie(t, x):
    gauche, droite = 0, len(t) - 1
    while gauche <= droite:
        milieu = (gauche + droite) // 2
        if t[milieu] < x:
            gauche = milieu
        elif t[milieu] > x:
            droite = milieu
        else:
            return milieu
    return None
