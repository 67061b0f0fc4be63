from itertools import permutations

from pictures import bars, slots

from grader.cases import Figure, hide, illustration, rng, section, show, text

DRAWS = 6000
# With 23 degrees of freedom, a fair program falls outside these about four times in a billion.
CHI_SQUARE_LOW, CHI_SQUARE_HIGH = 2, 89
FREQUENCIES = f"""
from collections import Counter
Counter(tuple(voisins_aleatoires(i, j)) for _ in range({DRAWS}))
"""


def arrows(i, j):
    return {(i - 1, j): "↑", (i + 1, j): "↓", (i, j - 1): "←", (i, j + 1): "→"}


def is_permutation(got, i, j):
    assert isinstance(got, list), text("Le résultat doit être une liste.", en="The result must be a list.")
    for cell in arrows(i, j):
        assert cell in got, text(f"Il manque le voisin `{cell}`.", en=f"The neighbour `{cell}` is missing.")
    assert len(got) == 4, text("La liste doit avoir 4 éléments.", en="The list must have 4 elements.")


def one_draw(got, expected, i, j):
    is_permutation(got, i, j)


def every_draw(got, expected, i, j):
    assert isinstance(got, list) and len(got) == len(expected)
    for draw in got:
        is_permutation(draw, i, j)


def counts_of(got, i, j):
    names = arrows(i, j)
    return {"".join(map(names.get, order)): got.get(order, 0) for order in permutations(names)}


def uniform(got, expected, i, j):
    assert isinstance(got, dict) and all(isinstance(order, tuple) and type(n) is int for order, n in got.items())
    for order in got:
        is_permutation(list(order), i, j)
    counts, mean = counts_of(got, i, j).values(), DRAWS / 24
    assert sum(counts) == DRAWS and min(counts) >= 0
    assert len(got) == 24, text(
        f"Sur {DRAWS} tirages, on ne voit que {len(got)} des 24 ordres.",
        en=f"In {DRAWS} draws, only {len(got)} of the 24 orders come up.",
    )
    chi_square = sum((count - mean) ** 2 / mean for count in counts)
    assert chi_square < CHI_SQUARE_HIGH, text(
        f"Les 24 ordres n'ont pas la même chance : l'un sort {max(counts)} fois et un autre {min(counts)} fois, "
        f"au lieu d'environ {mean:.0f}.",
        en=f"The 24 orders are not equally likely: one comes up {max(counts)} times and another {min(counts)} times, "
        f"not about {mean:.0f}.",
    )
    assert chi_square > CHI_SQUARE_LOW, text(
        "Les ordres sortent trop régulièrement pour être tirés au hasard.",
        en="The orders come up too evenly to be drawn at random.",
    )


def draw_frequencies(got, expected, i, j):
    counts = counts_of(got, i, j)
    title = text(
        "Vos 24 fréquences (pointillé : la moyenne attendue)", en="Your 24 frequencies (dashed: the expected mean)"
    )
    entries = [f"{name} {count:4}" for name, count in counts.items()]
    return [Figure(title, bars(counts, DRAWS / 24), "\n".join("   ".join(entries[k : k + 6]) for k in range(0, 24, 6)))]


section(text("Les quatre voisins", en="The four neighbours"))
show("voisins_aleatoires(i, j)", one_draw, i=2, j=5)
for i, j in [(1, 1), (rng.randint(2, 50), rng.randint(51, 99)), (rng.randint(51, 99), rng.randint(2, 50))]:
    hide("[voisins_aleatoires(i, j) for _ in range(50)]", every_draw, i=i, j=j)

section(
    text("Chaque ordre a la même chance", en="Every order is equally likely"),
    points=3,
    hint=text(
        "Il y a 4 cases vides pour le premier voisin, puis 3, 2 et 1.",
        en="There are 4 empty slots for the first neighbour, then 3, 2 and 1.",
    ),
)
show(FREQUENCIES, uniform, i=2, j=5).drawn(draw_frequencies)
hide(FREQUENCIES, uniform, i=rng.randint(1, 30), j=rng.randint(1, 30)).drawn(draw_frequencies)


@illustration
def placement():
    row = [None] * 4
    figures = [slots(text("Quatre cases vides, numérotées de 0 à 3.", en="Four empty slots, numbered 0 to 3."), row)]
    for arrow, rank in zip("↑↓←→", (2, 0, 1, 0), strict=True):
        empty = [k for k in range(4) if row[k] is None]
        row[empty[rank]] = arrow
        title = text(
            f"On tire un nombre de 0 à {len(empty) - 1} : {rank}. Le voisin {arrow} prend la case vide n° {rank}.",
            en=f"Draw a number from 0 to {len(empty) - 1}: {rank}. The neighbour {arrow} takes empty slot {rank}.",
        )
        figures.append(slots(title, row, empty[rank]))
    return figures
