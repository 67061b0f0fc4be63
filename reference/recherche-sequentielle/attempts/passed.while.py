def premier_indice(t, x):
    i = 0
    while i < len(t) and t[i] != x:
        i += 1
    if i < len(t):
        return i
