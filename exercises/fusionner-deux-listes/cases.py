from structures import as_list

from grader.cases import hide, rng, section, show, text

MERGE = "fusion(a, b)"
INDICES = {"a": ["i"], "b": ["j"]}


def sorted_numbers(size, largest):
    return sorted(rng.randint(-largest, largest) for _ in range(size))


section(
    text("De petites listes", en="Small lists"),
    hint=text("Quand une liste est épuisée, l'autre ne l'est pas.", en="When one list runs out, the other has not."),
)
for first, second in [([1, 4, 9], [2, 3, 10, 12]), ([2, 5, 7], [5])]:
    as_list(show(MERGE, a=first, b=second).strict(), indices=INDICES)
for first, second in [([], []), ([], [1, 2]), ([3], []), ([1, 2], [3, 4]), ([3, 4], [1, 2]), ([6, 6], [6, 6])]:
    as_list(hide(MERGE, a=first, b=second).strict(), indices=INDICES)
for size in (2, 5, 8):
    as_list(hide(MERGE, a=sorted_numbers(size, 9), b=sorted_numbers(9 - size, 9)).strict(), indices=INDICES)

section(
    text("En un seul parcours", en="In a single pass"),
    points=2,
    hint=text("Ne revenez jamais au début d'une liste.", en="Never go back to the start of a list."),
)
for size in (20, 50, 150, 300):
    hide(MERGE, a=sorted_numbers(size, 999), b=sorted_numbers(size, 999)).strict().size(2 * size)
