def inserer(t, i):
    valeur = t[i]
    j = i
    while j > 0 and t[j - 1] > valeur:
        t[j] = t[j - 1]
        j = j - 1
    t[j] = valeur
    return i - j


def tri_insertion(t):
    for i in range(1, len(t)):
        t[: i + 1] = sorted(t[: i + 1])
        print(t)
