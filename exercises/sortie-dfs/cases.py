from mazes import Maze, from_successors, is_cell, perfect, size_of, with_loops
from pictures import YOURS, label, named_cells, picture, ring, trail

from grader.cases import hide, illustration, rng, section, show, text


def first_fault(path, lab):
    """The index of the first illegal cell and why it is, or None."""
    for k, cell in enumerate(path):
        if k == 0 and cell != (1, 1):
            return k, text(
                f"Le chemin part de `{cell}` et non de l'entrée `(1, 1)`.",
                en=f"The path starts at `{cell}`, not at the entrance `(1, 1)`.",
            )
        if k > 0 and cell not in lab[path[k - 1][0]][path[k - 1][1]]:
            return k, text(
                f"Au pas {k}, aucun passage ne mène de `{path[k - 1]}` à `{cell}`.",
                en=f"At step {k}, no passage leads from `{path[k - 1]}` to `{cell}`.",
            )
        if cell in path[:k]:
            return k, text(
                f"Au pas {k}, le chemin repasse par `{cell}`.", en=f"At step {k}, the path comes back to `{cell}`."
            )
    if path[-1] != size_of(lab):
        return len(path) - 1, text(
            f"Le chemin s'arrête en `{path[-1]}` et non à la sortie `{size_of(lab)}`.",
            en=f"The path stops at `{path[-1]}`, not at the exit `{size_of(lab)}`.",
        )
    return None


def is_path(value):
    return isinstance(value, list) and value and all(map(is_cell, value))


def any_path(got, expected, lab):
    if expected is None:
        assert got is None, text(
            "La sortie est inaccessible : il faut renvoyer `None`.", en="There is no way out: return `None`."
        )
        return
    assert got is not None, text(
        "La sortie est accessible, mais votre fonction renvoie `None`.",
        en="There is a way out, but your function returns `None`.",
    )
    assert is_path(got), text(
        "Un chemin est une liste non vide de tuples `(i, j)`.", en="A path is a non-empty list of `(i, j)` tuples."
    )
    fault = first_fault(got, lab)
    assert not fault, fault[1]


def from_zero(cells):
    return [(i - 1, j - 1) for i, j in cells]


def draw_path(got, expected, lab):
    maze = from_successors(lab, *size_of(lab))
    figures = []
    if is_path(got):
        k, why = first_fault(got, lab) or (len(got), None)
        cells = from_zero(got)
        over = trail(cells[:k]) + (trail(cells[max(k - 1, 0) : k + 1], "bad") + ring(cells[k], "bad") if why else "")
        title = text("Votre chemin (entouré : le premier pas fautif)", en="Your path (ringed: the first wrong step)")
        figures.append(picture(title if why else YOURS, maze, why, over=over))
    if not is_path(got) or why:
        if is_path(expected):
            title, note = text("Un chemin possible", en="One possible path"), text(str(expected), en=str(expected))
            figures.insert(0, picture(title, maze, note, over=trail(from_zero(expected))))
        elif not figures:
            figures.append(picture(text("Le labyrinthe", en="The maze"), maze))
    return figures


def watch(variables, lab):
    maze = from_successors(lab, *size_of(lab))
    collections = [each for each in variables.values() if isinstance(each, list | set | dict)]
    seen = {cell for each in collections for cell in each if is_cell(cell)}
    here = [each for each in (*variables.values(), (variables.get("i"), variables.get("j"))) if is_cell(each)]
    over = "".join(label(cell, "●") for cell in from_zero(sorted(seen))) + "".join(map(ring, from_zero(here)))
    title = text("● : cases retenues ; entourées : cases en cours", en="●: cells stored; ringed: cells at hand")
    note = text(f"● {sorted(seen)} ; ○ {here}", en=f"● {sorted(seen)}; ○ {here}")
    return picture(title, maze, note, over=over)


def size():
    return rng.randint(3, 16), rng.randint(3, 16)


def cut_in_two(maze):
    column = rng.randrange(maze.columns - 1)
    return Maze(maze.rows, maze.columns, maze.opened - {(i, column, "est") for i in range(maze.rows)})


# A dead end on each side of the way out, so that any order of search has to turn back.
EXAMPLE = Maze(2, 3).opening([(0, 0, "sud"), (0, 0, "est"), (0, 1, "est"), (0, 1, "sud"), (1, 1, "est")])
LOOP = Maze(2, 3).opening([(0, 0, "sud"), (0, 0, "est"), (0, 1, "sud"), (1, 0, "est")])
# The only way goes down, up, down and left before it gets out.
WINDING = Maze(4, 4).opening(
    [(0, 0, "sud"), (1, 0, "est"), (0, 1, "sud"), (0, 1, "est"), (0, 2, "est"), (0, 3, "sud"), (1, 3, "sud")]
    + [(2, 2, "est"), (2, 2, "sud"), (3, 2, "est")]
)
ways_out = [Maze(1, 1), perfect(1, rng.randint(2, 9)), perfect(rng.randint(2, 9), 1), WINDING]
ways_out += [perfect(*size()) for _ in range(4)] + [with_loops(perfect(*size()), 0.3) for _ in range(3)]
closed = [Maze(1, 2), Maze(2, 1), with_loops(Maze(12, 12), 1).closing((11, 11))]
closed += [perfect(*size()).closing((0, 0)), perfect(4, 7).closing((3, 6)), perfect(7, 4).closing((6, 3))]
closed += [cut_in_two(with_loops(perfect(*size()), 0.4)) for _ in range(2)]


def cases(code, judge):
    for maze in (EXAMPLE, LOOP):
        show(code, judge, lab=maze.successors()).drawn(draw_path).watched(watch)
    for maze in ways_out + closed:
        hide(code, judge, lab=maze.successors(shuffled=True)).drawn(draw_path)


section(
    text("La sortie est-elle accessible ?", en="Is there a way out?"),
    points=2,
    hint=text("Marquez les cases déjà vues, à neuf pour chaque appel.", en="Mark the cells seen, afresh at each call."),
)
cases("sortie_accessible(lab)", None)

section(
    text("Un chemin jusqu'à la sortie", en="A path to the exit"),
    points=3,
    hint=text("Une impasse ne fait pas partie du chemin.", en="A dead end is no part of the path."),
)
cases("chemin(lab)", any_path)


@illustration
def exemple():
    title = text("On entre en (1, 1) et on sort en (2, 3).", en="The way in is (1, 1) and the way out (2, 3).")
    return [named_cells(title, EXAMPLE)]
