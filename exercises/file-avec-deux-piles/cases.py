from structure_lists import column
from structure_shapes import figure, side_by_side
from structures import as_list

from grader.cases import hide, illustration, rng, section, show, text

EMPTY_STACKS = "(f.entree.est_vide(), f.sortie.est_vide())"


def code_of(moves, last_line):
    """Return the code that enqueues each value of `moves`, and dequeues at each None."""
    lines = ["sortis.append(f.defiler())" if move is None else f"f.enfiler({move!r})" for move in moves]
    return "\n".join(["f = File()", *["sortis = []"] * (None in moves), *lines, last_line])


def random_moves(count):
    moves, waiting = [], 0
    for value in rng.sample(range(100), count):
        moves.append(value)
        waiting += 1
        while waiting and rng.random() < 0.4:
            moves.append(None)
            waiting -= 1
    return moves + [None] * waiting


def with_stacks(case):
    return as_list(case, result=None)


section(text("Enfiler", en="Enqueuing"))
with_stacks(show("f = File()\navant = f.est_vide()\nf.enfiler(7)\n(avant, f.est_vide())"))
hide(code_of([4, 5], EMPTY_STACKS))
hide("f, g = File(), File()\nf.enfiler(0)\n(f.est_vide(), g.est_vide())")

section(text("Défiler", en="Dequeuing"), points=3)
with_stacks(show(code_of([1, 2, 3, None, None], "(sortis, f.est_vide())")))
with_stacks(show(code_of([1, 2, None, 3, None, None], "(sortis, f.est_vide())")))
hide(code_of([0, None, "a", "a", None, None], "(sortis, f.est_vide())"))
for count in (4, 6, 9, 12):
    hide(code_of(random_moves(count), "(sortis, f.est_vide())"))

section(text("Ne transvaser qu'une fois", en="Pouring only once"))
hide(code_of([1, 2, 3, None], EMPTY_STACKS))
hide("f = File()\nfor x in range(1000):\n    f.enfiler(x)\n[f.defiler() for _ in range(1000)] == list(range(1000))")


@illustration
def transvaser():
    states = [
        (text("On a enfilé 1, 2 puis 3.", en="1, 2 and then 3 were enqueued."), [1, 2, 3], []),
        (text("Pour défiler, on transvase…", en="To dequeue, pour…"), [], [3, 2, 1]),
        (text("… puis on dépile 1.", en="… then pop 1."), [], [3, 2]),
        (text("On enfile 4 : il attend dans entree.", en="4 is enqueued: it waits in entree."), [4], [3, 2]),
    ]
    return [
        figure(title, side_by_side([column(way_in, "entree"), column(way_out, "sortie")]))
        for title, way_in, way_out in states
    ]
