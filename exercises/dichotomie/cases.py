from structures import as_list

from grader.cases import hide, rng, section, show, text

EXAMPLE = [2, 5, 8, 12, 16, 23, 38, 56]
EDGES = [([], 3), ([4], 4), (EXAMPLE, 2), (EXAMPLE, 12), (EXAMPLE, 23), (EXAMPLE, 56), (EXAMPLE, 1), (EXAMPLE, 60)]


def small_cases(code, result):
    for numbers, sought in EDGES:
        as_list(hide(code, t=numbers, x=sought).strict(), result=result)
    for size in (11, 14):
        numbers = sorted(rng.sample(range(-40, 40, 2), size))
        as_list(hide(code, t=numbers, x=rng.choice(numbers)).strict(), result=result)
    as_list(hide(code, t=numbers, x=rng.choice(numbers) + 1).strict(), result=result)


section(
    text("Les indices examinés", en="The indices examined"),
    points=2,
    hint=text("Une zone d'un seul élément n'est pas vide.", en="A zone of one element is not empty."),
)
as_list(show("indices_examines(t, x)", t=EXAMPLE, x=16).strict(), result=None)
as_list(show("indices_examines(t, x)", t=EXAMPLE, x=6).strict(), result=None)
small_cases("indices_examines(t, x)", None)

section(
    text("La recherche, jusqu'à 100 000 éléments", en="The search, on up to 100,000 elements"),
    points=2,
    hint=text("Chaque tour doit éliminer la moitié de la zone.", en="Each turn must rule out half of the zone."),
)
as_list(show("dichotomie(t, x)", t=EXAMPLE, x=16).strict(), result="index")
small_cases("dichotomie(t, x)", "index")
for size in (100, 1000, 10_000, 100_000):
    hide("dichotomie(list(range(n)), x)", n=size, x=rng.randint(size // 3, 2 * size // 3)).size(size)
