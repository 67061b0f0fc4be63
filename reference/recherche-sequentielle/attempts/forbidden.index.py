def premier_indice(t, x):
    if x in t:
        return t.index(x)
