from structures import as_list

from grader.cases import ask_choice, hide, rng, section, show, text

CHANGE = "rendu(somme, pieces)"
EUROS = [50, 20, 10, 5, 2, 1]

section(
    text("Avec des euros", en="With euros"),
    points=2,
    hint=text("Une même pièce peut servir plusieurs fois.", en="One coin may serve several times."),
)
as_list(show(CHANGE, somme=49, pieces=EUROS).strict())
for amount in [0, 1, 50, 88, rng.randint(11, 49), rng.randint(51, 199), rng.randint(200, 500)]:
    as_list(hide(CHANGE, somme=amount, pieces=EUROS).strict())

section(
    text("Avec d'autres pièces", en="With other coins"),
    points=2,
    hint=text(
        "Un algorithme glouton ne revient pas sur ses choix.", en="A greedy algorithm does not undo its choices."
    ),
)
as_list(show(CHANGE, somme=6, pieces=[4, 3, 1]).strict())
as_list(show(CHANGE, somme=6, pieces=[5, 2]).strict())
for amount, coins in [(3, [10, 5]), (9, [5, 2]), (14, [10, 7, 1]), (21, [7]), (0, [3])]:
    as_list(hide(CHANGE, somme=amount, pieces=coins).strict())
for _ in range(4):
    coins = sorted(rng.sample(range(2, 30), 4), reverse=True)
    as_list(hide(CHANGE, somme=rng.randint(30, 120), pieces=coins).strict())

ask_choice("pas_optimal", right=["8", "12"], wrong=["6", "9", "10"])
