# message: Les petits escaliers sont justes, mais les mêmes marches sont recalculées un très grand nombre de fois.
#   Gardez leurs résultats.
# message.en: The short staircases are right, but the same stairs are computed again a great many times. Keep their
#   results.
def facons(n):
    return 1 if n < 2 else facons(n - 1) + facons(n - 2)


def facons_sans(n, cassees):
    if n in cassees:
        return 0
    return 1 if n < 2 else facons_sans(n - 1, cassees) + facons_sans(n - 2, cassees)
