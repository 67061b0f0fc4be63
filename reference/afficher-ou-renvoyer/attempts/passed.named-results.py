def points(victoires, nuls):
    total = nuls
    for _ in range(victoires):
        total += 3
    return total


def annoncer(equipe, total):
    phrase = f"{equipe} a {total} points"
    print(phrase)
