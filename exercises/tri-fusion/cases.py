from structures import as_list

from grader.cases import hide, rng, section, show, text

SORT = "tri_fusion(t)"
MERGES = "fusions_faites(tri_fusion, t)"
EXAMPLE = [5, 2, 8, 1, 4]


def random_numbers(size):
    return [rng.randint(-3 * size, 3 * size) for _ in range(size)]


section(text("Le résultat", en="The result"), hint=text("Pensez à la liste vide.", en="Think of the empty list."))
as_list(show(SORT, t=EXAMPLE).strict())
for numbers in [[], [7], [2, 1], [3, 1, 3, 1], [6, 5, 4, 3, 2, 1], random_numbers(9), random_numbers(12)]:
    as_list(hide(SORT, t=numbers).strict())

section(
    text("Les fusions", en="The merges"),
    points=2,
    hint=text(
        "Coupez à `len(t) // 2`, et appelez la `fusion` fournie.",
        en="Cut at `len(t) // 2`, and call the given `fusion`.",
    ),
)
show(MERGES, t=EXAMPLE).any_order()
for size in (3, 8, 11):
    hide(MERGES, t=random_numbers(size)).any_order()

section(text("De longues listes", en="Long lists"))
for size in (50, 200, 500, 1000):
    hide(SORT, t=random_numbers(size)).size(size)
