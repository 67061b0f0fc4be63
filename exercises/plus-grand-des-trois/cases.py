from itertools import permutations

from grader.cases import hide, rng, section, show, text


def typed(numbers):
    return "".join(f"{number}\n" for number in numbers)


section(
    text("Trois nombres différents", en="Three different numbers"),
    points=2,
    hint=text("Essayez 1, 2 et 3 dans tous les ordres.", en="Try 1, 2 and 3 in every order."),
)
show("run_program()").stdin(typed([4, 12, 9]))
for numbers in permutations(rng.sample(range(1, 200), 3)):
    hide("run_program()").stdin(typed(numbers))

section(
    text("Nombres égaux ou négatifs", en="Equal or negative numbers"),
    hint=text(
        "Essayez deux nombres égaux, puis trois négatifs.", en="Try two equal numbers, then three negative ones."
    ),
)
show("run_program()").stdin(typed([8, 8, 3]))
show("run_program()").stdin(typed([-5, -7, -2]))
small, large = sorted(rng.sample(range(1, 100), 2))
for numbers in [
    (large, large, small),
    (large, small, large),
    (small, large, large),
    (small, small, large),
    (large, small, small),
    (small, small, small),
    (-small, 0, -large),
    rng.sample(range(-99, 0), 3),
]:
    hide("run_program()").stdin(typed(numbers))
