# message: Les petites sommes sont justes, mais les mêmes restes sont recalculés un très grand nombre de fois. Gardez
#   leurs résultats.
# message.en: The small sums are right, but the same remainders are computed again a great many times. Keep their
#   results.
def rendu_optimal(somme, pieces):
    if somme == 0:
        return []
    return min([[p] + rendu_optimal(somme - p, pieces) for p in pieces if p <= somme], key=len)


def minimums(somme, pieces):
    return [len(rendu_optimal(s, pieces)) for s in range(somme + 1)]
