def tasser(t):
    t[:] = [x for x in t if x] + [0] * t.count(0)
