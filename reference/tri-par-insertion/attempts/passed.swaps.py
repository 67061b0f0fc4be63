def inserer(t, i):
    compte = 0
    for j in range(i, 0, -1):
        if t[j] < t[j - 1]:
            t[j], t[j - 1] = t[j - 1], t[j]
            compte += 1
    return compte


def tri_insertion(t):
    for i in range(len(t) - 1):
        inserer(t, i + 1)
        print(t)
