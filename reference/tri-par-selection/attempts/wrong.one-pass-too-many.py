# message: Vous affichez une ligne de trop : quand il ne reste qu'un élément, il est déjà à sa place.
# message.en: You print one line too many: when only one element is left, it is already in its place.
def indice_du_minimum(t, debut):
    indice = debut
    for j in range(debut + 1, len(t)):
        if t[j] < t[indice]:
            indice = j
    return indice


def tri_selection(t):
    for i in range(len(t)):
        j = indice_du_minimum(t, i)
        t[i], t[j] = t[j], t[i]
        print(t)
