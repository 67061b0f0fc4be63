def fusion(a, b):
    return sorted(a + b)
