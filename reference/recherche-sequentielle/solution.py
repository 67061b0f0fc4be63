def premier_indice(t, x):
    for i in range(len(t)):
        if t[i] == x:
            return i
    return None
