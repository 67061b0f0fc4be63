def fusion(a, b):
    if not a or not b:
        return a + b
    if b[0] < a[0]:
        return [b[0]] + fusion(a, b[1:])
    return [a[0]] + fusion(a[1:], b)
