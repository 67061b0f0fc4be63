from structures import as_list

from grader.cases import ask_choice, hide, rng, section, show, text

INSERT = "decalages = inserer(t, i); (decalages, t)"
SORT = "tri_insertion(t); t"

section(
    text("Une insertion", en="One insertion"),
    points=2,
    hint=text(
        "La valeur peut aller tout au début, ou ne pas bouger.", en="The value may go to the very start, or stay put."
    ),
)
as_list(show(INSERT, t=[1, 5, 7, 8, 3, 2], i=4))
for numbers, index in [([2, 1], 1), ([1, 2], 1), ([4, 6, 8, 1, 9], 3), ([1, 3, 3, 5, 3], 4), ([2, 4, 7, 0], 2)]:
    as_list(hide(INSERT, t=numbers, i=index))
for size in (7, 10, 15):
    numbers = [rng.randint(-20, 20) for _ in range(size)]
    index = rng.randint(3, size - 1)
    as_list(hide(INSERT, t=sorted(numbers[:index]) + numbers[index:], i=index))

section(text("Le tri, étape par étape", en="The sort, pass by pass"), points=2)
as_list(show(SORT, t=[5, 2, 8, 1, 4]))
for numbers in [[], [6], [1, 2, 3, 4], [5, 4, 3, 2, 1], [3, 1, 3, 1, 2]]:
    as_list(hide(SORT, t=numbers))
for size in (6, 10, 15):
    as_list(hide(SORT, t=[rng.randint(-20, 20) for _ in range(size)]))

ask_choice(
    "cout",
    right=[
        text("S'ils sont déjà triés, il n'y a aucun décalage.", en="If they are already sorted, there is no shift."),
        text(
            "S'ils sont dans l'ordre décroissant, il y a 45 décalages.",
            en="If they are in decreasing order, there are 45 shifts.",
        ),
    ],
    wrong=[
        text("Il y a toujours 9 décalages.", en="There are always 9 shifts."),
        text("Un élément inséré ne bouge plus jamais.", en="An inserted element never moves again."),
    ],
)
