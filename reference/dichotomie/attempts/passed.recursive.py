def entre(t, x, g, d):
    if g > d:
        return []
    m = (g + d) // 2
    if t[m] == x:
        return [m]
    return [m] + (entre(t, x, g, m - 1) if x < t[m] else entre(t, x, m + 1, d))


def indices_examines(t, x):
    return entre(t, x, 0, len(t) - 1)


def dichotomie(t, x):
    for i in indices_examines(t, x):
        if t[i] == x:
            return i
