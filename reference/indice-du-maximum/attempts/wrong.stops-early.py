# message: Le dernier élément n'est jamais retenu. `range` s'arrête déjà juste avant sa borne.
# message.en: The last element is never chosen. `range` already stops just before its bound.
def indice_du_maximum(temperatures):
    meilleur = 0
    for i in range(1, len(temperatures) - 1):
        if temperatures[i] > temperatures[meilleur]:
            meilleur = i
    return meilleur
