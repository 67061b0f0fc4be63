# message: La fonction `points` renvoie `None`. Le programme ne peut donc pas se servir de son résultat.
# message.en: The function `points` returns `None`. So the program cannot use its result.
def points(victoires, nuls):
    return print(3 * victoires + nuls)


def annoncer(equipe, total):
    print(equipe, "a", total, "points")
