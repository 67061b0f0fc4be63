# message: Vos résultats sont justes, mais le travail grandit aussi vite que `n`. Multipliez-vous par `x` un facteur à
#   la fois, ou calculez-vous deux fois la même moitié ?
# message.en: Your results are right, but the work grows as fast as `n`. Do you multiply by `x` one factor at a time, or
#   compute the same half twice?
def puissance(x, n):
    if n == 0:
        return 1
    if n % 2 == 0:
        return puissance(x, n // 2) * puissance(x, n // 2)
    return puissance(x, n // 2) * puissance(x, n // 2) * x
