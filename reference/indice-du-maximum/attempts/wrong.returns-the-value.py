# message: Vous renvoyez la plus grande température, alors qu'on demande sa position dans la liste.
# message.en: You return the highest temperature, whereas the question asks for its position in the list.
def indice_du_maximum(temperatures):
    meilleur = 0
    for i in range(1, len(temperatures)):
        if temperatures[i] > temperatures[meilleur]:
            meilleur = i
    return temperatures[meilleur]
