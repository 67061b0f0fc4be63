from structures import as_list

from grader.cases import hide, rng, section, show, text

MINIMUM = "indice_du_minimum(t, debut)"
SORT = "tri_selection(t); t"

section(
    text("Le minimum de ce qui reste", en="The minimum of what is left"),
    hint=text("Ce qui précède `debut` ne compte pas.", en="What comes before `debut` does not count."),
)
as_list(show(MINIMUM, t=[1, 8, 6, 3, 5], debut=2).strict(), result="index")
for numbers, start in [([4], 0), ([1, 2, 3], 2), ([9, 2, 5, 2], 0), ([0, 3, 3, 7], 1), ([9, 8, 7, -6], 1)]:
    as_list(hide(MINIMUM, t=numbers, debut=start).strict(), result="index")
for size in (7, 10, 15):
    numbers = [rng.randint(-20, 20) for _ in range(size)]
    as_list(hide(MINIMUM, t=numbers, debut=rng.randrange(size - 2)).strict(), result="index")

section(
    text("Le tri, étape par étape", en="The sort, pass by pass"),
    points=2,
    hint=text("Un seul échange par étape, puis un affichage.", en="One swap in each pass, then one line printed."),
)
as_list(show(SORT, t=[5, 2, 8, 1, 4]))
as_list(show(SORT, t=[1, 3, 2]))
for numbers in [[], [6], [2, 1], [1, 2, 3, 4], [5, 4, 3, 2, 1], [3, 1, 3, 1, 2]]:
    as_list(hide(SORT, t=numbers))
for size in (6, 10, 15):
    as_list(hide(SORT, t=[rng.randint(-20, 20) for _ in range(size)]))
