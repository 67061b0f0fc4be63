def indice_du_minimum(t, debut):
    k = len(t) - 1
    for j in range(len(t) - 1, debut - 1, -1):
        if t[j] <= t[k]:
            k = j
    return k


def tri_selection(t):
    i = 0
    while i + 1 < len(t):
        k = indice_du_minimum(t, i)
        if k != i:
            garde = t[i]
            t[i] = t[k]
            t[k] = garde
        print(t)
        i += 1
