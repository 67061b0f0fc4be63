def vers_entier(bits):
    n = len(bits)
    return sum([2 ** (n - 1 - i) for i in range(n) if bits[i] == "1"])
