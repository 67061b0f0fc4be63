from structures import as_list

from grader.cases import ask_tests, hide, rng, section, show, text

CALL = "indice_du_maximum(temperatures)"

section(
    text("Un seul maximum", en="A single maximum"),
    points=3,
    hint=text(
        "Le maximum peut être négatif, et se trouver à une extrémité.",
        en="The maximum may be negative, and may stand at either end.",
    ),
)
as_list(show(CALL, temperatures=[12, 19, 15, 17]).strict(), result="index")
for temperatures in ([7], [9, 4, 6], [1, 2, 3], [-8, -3, -5], [-2, 0, -1], [2.5, 2.75, 2]):
    as_list(hide(CALL, temperatures=temperatures).strict(), result="index")
for size in (5, 8, 12):
    as_list(hide(CALL, temperatures=rng.sample(range(-15, 35), size)).strict(), result="index")

section(text("Des ex æquo", en="Ties"))
as_list(show(CALL, temperatures=[8, 11, 14, 9, 14]).strict(), result="index")
as_list(hide(CALL, temperatures=[5, 5, 5]).strict(), result="index")
for size in (3, 4, 5):
    temperatures = rng.sample(range(-15, 35), size) * 2
    rng.shuffle(temperatures)
    as_list(hide(CALL, temperatures=temperatures).strict(), result="index")

ask_tests("tests", against=["wrong.starts-at-zero", "wrong.last-occurrence", "wrong.stops-early"], points=2)
