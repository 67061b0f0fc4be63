def indice_du_minimum(t, debut):
    indice = debut
    for j in range(debut + 1, len(t)):
        if t[j] < t[indice]:
            indice = j
    return indice


def tri_selection(t):
    for i in range(len(t) - 1):
        j = indice_du_minimum(t, i)
        t[i], t[j] = t[j], t[i]
        print(t)
