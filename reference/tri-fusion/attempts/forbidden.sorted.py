def tri_fusion(t):
    return fusion(sorted(t[: len(t) // 2]), sorted(t[len(t) // 2 :]))
