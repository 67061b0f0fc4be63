# message: Vous détachez un seul élément à la fois au lieu de couper au milieu : c'est un tri par insertion, bien plus
#   lent.
# message.en: You split off one element at a time instead of cutting in the middle: this is insertion sort, which is
#   much slower.
def tri_fusion(t):
    if len(t) <= 1:
        return list(t)
    milieu = 1
    gauche = tri_fusion(t[:milieu])
    droite = tri_fusion(t[milieu:])
    return fusion(gauche, droite)
