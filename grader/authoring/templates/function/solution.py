def double(t):
    return [2 * x for x in t]
