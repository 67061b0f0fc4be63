from structures import as_list

from grader.cases import ask_choice, hide, rng, section, show, text

SEARCH = "premier_indice(t, x)"

section(text("Trouver, ou ne pas trouver", en="Found, or not found"), points=3)
for numbers, sought in [([7, 3, 9, 3, 5], 3), ([7, 3, 9], 4)]:
    as_list(show(SEARCH, t=numbers, x=sought).strict(), result="index")
for numbers, sought in [([], 1), ([8], 8), ([4, 4, 4], 4), ([5, 1, 0], 0), (["do", "mi", "sol"], "sol")]:
    as_list(hide(SEARCH, t=numbers, x=sought).strict(), result="index")
for size in (6, 9, 12, 15):
    numbers = [rng.randint(-5, 5) for _ in range(size)]
    as_list(hide(SEARCH, t=numbers, x=rng.choice(numbers)).strict(), result="index")
    as_list(hide(SEARCH, t=numbers, x=rng.randint(6, 20)).strict(), result="index")

section(
    text("S'arrêter à temps", en="Stopping in time"),
    hint=text("Une fois `x` trouvé, la suite est inutile.", en="Once `x` is found, the rest is of no use."),
)
for sought in (rng.randint(1, 49), rng.randint(50, 99)):
    hide("premier_indice(list(range(100000)), x)", x=sought)

ask_choice(
    "cout",
    right=[
        text("Une seule comparaison peut suffire.", en="One comparison may be enough."),
        text("Si la valeur est absente, il faut 500 comparaisons.", en="A missing value takes 500 comparisons."),
    ],
    wrong=[
        text("Il ne faut jamais plus de 250 comparaisons.", en="It never takes more than 250 comparisons."),
        text(
            "Avec 1 000 éléments, le pire cas coûte 4 fois plus.",
            en="With 1,000 elements, the worst case costs 4 times more.",
        ),
    ],
)
