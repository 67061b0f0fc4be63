from structures import as_list

from grader.cases import hide, rng, section, show, text

TABLE = "minimums(somme, pieces)"
CHANGE = "rendu_optimal(somme, pieces)"


def any_best_change(got, expected, somme, pieces):
    assert isinstance(got, list) and all(coin in pieces for coin in got), text(
        "Il faut renvoyer une liste de valeurs prises dans `pieces`.", en="Return a list of values taken from `pieces`."
    )
    assert sum(got) == somme, text(
        f"Vos pièces font {sum(got)}, et non {somme}.", en=f"Your coins add up to {sum(got)}, not {somme}."
    )
    assert len(got) == len(expected), text(
        f"Vous rendez {len(got)} pièces, alors qu'on peut réussir avec {len(expected)}.",
        en=f"You give {len(got)} coins, but it can be done with {len(expected)}.",
    )


def random_coins():
    coins = [1, rng.randint(2, 5), *rng.sample(range(6, 30), 3)]
    rng.shuffle(coins)
    return coins


PROBLEMS = [(0, [1, 2]), (1, [5, 1]), (4, [1]), (3, [50, 1, 2]), (14, [10, 1, 7]), (12, [1, 5, 4])]
PROBLEMS += [(amount, random_coins()) for amount in (rng.randint(15, 25), rng.randint(60, 100), 150)]

section(
    text("La table des minimums", en="The table of minimums"),
    points=3,
    hint=text(
        "Une pièce plus grande que la somme ne peut pas servir.", en="A coin larger than the sum cannot be used."
    ),
)
as_list(show(TABLE, somme=6, pieces=[1, 3, 4]))
for amount, coins in PROBLEMS:
    as_list(hide(TABLE, somme=amount, pieces=coins))

section(
    text("Les pièces à rendre", en="The coins to give"),
    points=2,
    hint=text("La table dit quelles pièces sont de bons choix.", en="The table tells which coins are good choices."),
)
show(CHANGE, any_best_change, somme=6, pieces=[1, 3, 4])
for amount, coins in PROBLEMS:
    hide(CHANGE, any_best_change, somme=amount, pieces=coins)
