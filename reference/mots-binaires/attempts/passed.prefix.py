def completer(debut, n):
    if len(debut) == n:
        return [debut]
    return completer(debut + "1", n) + completer(debut + "0", n)


def mots_binaires(n):
    return completer("", n)
