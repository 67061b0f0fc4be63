def meilleure(a, b, memo):
    if a == "" or b == "":
        return ""
    if (a, b) not in memo:
        if a[-1] == b[-1]:
            memo[a, b] = meilleure(a[:-1], b[:-1], memo) + a[-1]
        else:
            memo[a, b] = max(meilleure(a, b[:-1], memo), meilleure(a[:-1], b, memo), key=len)
    return memo[a, b]


def longueurs(a, b):
    memo = {}
    return [[len(meilleure(a[:i], b[:j], memo)) for j in range(len(b) + 1)] for i in range(len(a) + 1)]


def sous_sequence(a, b):
    return meilleure(a, b, {})
