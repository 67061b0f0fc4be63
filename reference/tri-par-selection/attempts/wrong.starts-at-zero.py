# message: Le minimum que vous trouvez est parfois situé avant `debut`, dans la partie déjà triée.
# message.en: The minimum that you find is sometimes before `debut`, in the part that is already sorted.
def indice_du_minimum(t, debut):
    indice = 0
    for j in range(debut, len(t)):
        if t[j] < t[indice]:
            indice = j
    return indice


def tri_selection(t):
    for i in range(len(t) - 1):
        j = indice_du_minimum(t, i)
        t[i], t[j] = t[j], t[i]
        print(t)
