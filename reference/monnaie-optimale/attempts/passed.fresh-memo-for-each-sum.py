def meilleur(s, pieces, memo):
    if s not in memo:
        memo[s] = min(([p] + meilleur(s - p, pieces, memo) for p in pieces if p <= s), key=len)
    return memo[s]


def rendu_optimal(somme, pieces):
    return meilleur(somme, pieces, {0: []})


def minimums(somme, pieces):
    return [len(rendu_optimal(s, pieces)) for s in range(somme + 1)]
