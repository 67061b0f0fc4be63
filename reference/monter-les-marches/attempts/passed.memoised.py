def facons_sans(n, cassees):
    memo = {-1: 0, 0: 1}

    def compter(i):
        if i not in memo:
            memo[i] = 0 if i in cassees else compter(i - 1) + compter(i - 2)
        return memo[i]

    return compter(n)


def facons(n):
    return facons_sans(n, [])
