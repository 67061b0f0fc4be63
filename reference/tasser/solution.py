def tasser(t):
    libre = 0
    for i in range(len(t)):
        if t[i] != 0:
            t[libre], t[i] = t[i], t[libre]
            libre += 1
