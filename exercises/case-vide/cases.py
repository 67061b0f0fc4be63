from pictures import EXPECTED, YOURS, slots

from grader.cases import hide, illustration, rng, section, show, text

CALL = "case_vide(tableau, i)"
EXAMPLE = [7, None, 4, None, None]


def draw(got, expected, tableau):
    yours = [slots(YOURS, tableau, got)] if type(got) is int and 0 <= got < len(tableau) else []
    return yours if got == expected else [slots(EXPECTED, tableau, expected), *yours]


def random_cases(fillings, count):
    for _ in range(count):
        empty = rng.randint(1, 5)
        row = [None] * empty + [rng.choice(fillings) for _ in range(rng.randint(2, 6))]
        rng.shuffle(row)
        hide(CALL, tableau=row, i=rng.randrange(empty)).drawn(draw)


section(
    text("Compter les cases vides", en="Counting the empty slots"),
    points=2,
    hint=text("La première case vide a le n° 0.", en="The first empty slot is number 0."),
)
for i in (0, 1, 2):
    show(CALL, tableau=EXAMPLE, i=i).drawn(draw)
for row, i in [([None], 0), ([None, None], 1), ([5, None], 0), ([None] * 4, 3), ([None, 3, None], 0)]:
    hide(CALL, tableau=row, i=i).drawn(draw)
random_cases([1, 2, 8, (1, 2)], 6)
hide("case_vide(tableau, 2), tableau", tableau=[None, rng.randint(1, 9), None, None])

section(
    text("0 et () ne sont pas vides", en="0 and () are not empty"),
    hint=text("Testez avec `is None`.", en="Test with `is None`."),
)
show(CALL, tableau=[0, (), None], i=0).drawn(draw)
for filling in (0, (), "", False):
    hide(CALL, tableau=[filling, None], i=0).drawn(draw)
random_cases([0, (), "", 3], 4)


@illustration
def exemple():
    return [slots(text("La case vide n° 1 est à l'indice 3.", en="Empty slot number 1 is at index 3."), EXAMPLE, 3)]
