# message: Les moitiés que vous fusionnez ne sont pas triées. `tri_fusion` ne modifie pas sa liste : elle en renvoie une
#   autre.
# message.en: The halves that you merge are not sorted. `tri_fusion` does not change its list: it returns another.
def tri_fusion(t):
    if len(t) <= 1:
        return list(t)
    milieu = len(t) // 2
    tri_fusion(t[:milieu])
    tri_fusion(t[milieu:])
    return fusion(t[:milieu], t[milieu:])
