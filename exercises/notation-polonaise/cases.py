from structures import as_list

from grader.cases import ask_value, hide, rng, section, show, text

CALL = "evaluer(expression)"


def add(declare, expression):
    # Left to guess, the drawing would take the operands `gauche` and `droite` for indices.
    as_list(declare(CALL, expression=expression).strict(), indices=["i"])


def expression_of(operations, operators):
    if operations == 0:
        return [rng.choice([-7, -3, -2, 2, 3, 4, 5, 8, 12])]
    on_the_left = rng.randrange(operations)
    left, right = expression_of(on_the_left, operators), expression_of(operations - 1 - on_the_left, operators)
    return [*left, *right, rng.choice(operators)]


section(text("Additions et multiplications", en="Sums and products"), points=2)
add(show, [2, 3, 4, "*", "+"])
for expression in [[7], [0, -4, "+"], [1, 2, "+", 3, 4, "+", "*"]]:
    add(hide, expression)
for operations in (2, 4, 6):
    add(hide, expression_of(operations, "+*"))

section(text("Avec des soustractions", en="With subtractions"), points=2)
add(show, [9, 5, "-", 2, "*"])
for expression in [[3, 10, "-"], [8, 4, 1, "-", "-"], [5, 5, "-", 6, "-"]]:
    add(hide, expression)
for operations in (3, 5, 9):
    add(hide, expression_of(operations, "+-*"))

first, second, third, fourth = rng.sample(range(2, 10), 4)
ask_value("a_la_main", CALL, expression=[first, second, third, "-", fourth, "*", "+"])
