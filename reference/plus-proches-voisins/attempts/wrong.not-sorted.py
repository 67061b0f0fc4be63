# message: Vous prenez les `k` premiers exemples de la liste, quelle que soit leur distance à la cible.
# message.en: You take the first `k` examples of the list, whatever their distance to the target.
def classes_voisines(exemples, cible, k):
    couples = list([(distance((x, y), cible), classe) for x, y, classe in exemples])
    return [couples[i][1] for i in range(k)]


def majoritaire(classes):
    voix = {}
    for classe in classes:
        if classe not in voix:
            voix[classe] = 0
        voix[classe] += 1
    gagnante = classes[0]
    for classe in classes:
        if voix[classe] > voix[gagnante]:
            gagnante = classe
    return gagnante


def predire(exemples, cible, k):
    return majoritaire(classes_voisines(exemples, cible, k))
