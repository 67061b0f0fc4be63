# message: Votre fonction se trompe quand aucune température ne dépasse 0. Votre record de départ est-il un élément de
#   la liste ?
# message.en: Your function goes wrong when no temperature is above 0. Is your starting record an element of the list?
def indice_du_maximum(temperatures):
    record = 0
    meilleur = 0
    for i in range(len(temperatures)):
        if temperatures[i] > record:
            record = temperatures[i]
            meilleur = i
    return meilleur
