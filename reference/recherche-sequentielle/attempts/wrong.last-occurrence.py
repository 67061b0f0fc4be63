# message: Quand `x` apparaît plusieurs fois, vous renvoyez sa dernière position : la recherche continue après l'avoir
#   trouvé.
# message.en: When `x` occurs several times, you return its last position: the search goes on after finding it.
def premier_indice(t, x):
    indice = None
    for i in range(len(t)):
        if t[i] == x:
            indice = i
    return indice
