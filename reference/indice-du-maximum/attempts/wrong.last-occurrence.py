# message: En cas d'égalité, vous renvoyez la dernière occurrence du maximum, et non la première.
# message.en: When there is a tie, you return the last occurrence of the maximum, not the first.
def indice_du_maximum(temperatures):
    meilleur = 0
    for i in range(1, len(temperatures)):
        if temperatures[i] >= temperatures[meilleur]:
            meilleur = i
    return meilleur
