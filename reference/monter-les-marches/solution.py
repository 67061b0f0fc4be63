def facons(n):
    nombres = [1, 1]
    for i in range(2, n + 1):
        nombres.append(nombres[i - 1] + nombres[i - 2])
    return nombres[n]


def facons_sans(n, cassees):
    nombres = [1]
    for i in range(1, n + 1):
        if i in cassees:
            nombres.append(0)
        elif i == 1:
            nombres.append(1)
        else:
            nombres.append(nombres[i - 1] + nombres[i - 2])
    return nombres[n]
