# message: Avec une liste vide, les appels ne s'arrêtent jamais : votre cas de base ne la couvre pas.
# message.en: With an empty list, the calls never stop: your base case does not cover it.
def tri_fusion(t):
    if len(t) == 1:
        return list(t)
    milieu = len(t) // 2
    gauche = tri_fusion(t[:milieu])
    droite = tri_fusion(t[milieu:])
    return fusion(gauche, droite)
