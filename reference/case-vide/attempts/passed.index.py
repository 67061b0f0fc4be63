def case_vide(t, n):
    k = t.index(None)
    while n > 0:
        k = t.index(None, k + 1)
        n = n - 1
    return k
