from mazes import Maze, perfect, with_loops
from pictures import named_cells

from grader.cases import hide, illustration, rng, section, show, text

EXAMPLE = Maze(2, 3).opening([(0, 0, "sud"), (0, 0, "est"), (0, 1, "est"), (0, 1, "sud"), (1, 1, "est")])


def way_out(maze):
    """Return the cells from the entrance to the exit, counted from 1."""
    parents = maze.parents()
    cells = [(maze.rows - 1, maze.columns - 1)]
    while parents[cells[-1]]:
        cells.append(parents[cells[-1]])
    return [(i + 1, j + 1) for i, j in reversed(cells)]


section(
    text("Les murs", en="The walls"),
    points=3,
    hint=text(
        "Il y a un mur au sud de `(i, j)` si `(i + 1, j)` n'est pas dans `lab[i][j]`.",
        en="There is a wall south of `(i, j)` if `(i + 1, j)` is not in `lab[i][j]`.",
    ),
)
show("murs(lab, 40)", lab=EXAMPLE.successors())
for maze in (Maze(1, 1), perfect(1, 3), perfect(3, 1), with_loops(Maze(4, 3), 0.5), perfect(rng.randint(4, 5), 6)):
    hide("murs(lab, cote)", lab=maze.successors(shuffled=True), cote=rng.randint(15, 35))

section(
    text("Le trajet", en="The way"),
    hint=text(
        "Levez le crayon pour aller au centre de la première case.",
        en="Lift the pen to go to the centre of the first cell.",
    ),
)
show("trajet(cases, 40)", cases=way_out(EXAMPLE))
hide("trajet(cases, 25)", cases=[(3, 2), (2, 2), (2, 1)])

section(text("Les deux ensemble", en="Both together"))
solved = perfect(6, 8)
hide("murs(lab, 30); trajet(cases, 30)", lab=solved.successors(shuffled=True), cases=way_out(solved))


@illustration
def exemple():
    return [named_cells(text("Le labyrinthe des exemples.", en="The maze of the examples."), EXAMPLE)]
