def indice_du_maximum(temperatures):
    meilleur = 0
    for i in range(1, len(temperatures)):
        if temperatures[i] > temperatures[meilleur]:
            meilleur = i
    return meilleur
