def tri_fusion(t):
    if len(t) <= 1:
        return list(t)
    milieu = len(t) // 2
    gauche = tri_fusion(t[:milieu])
    droite = tri_fusion(t[milieu:])
    return fusion(gauche, droite)
