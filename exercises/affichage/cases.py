from mazes import Maze, perfect, with_loops
from pictures import compare_drawings, named_cells

from grader.cases import hide, illustration, rng, section, show, text

EXAMPLE = Maze(2, 3).opening([(0, 0, "sud"), (0, 0, "est"), (0, 1, "est"), (0, 1, "sud"), (1, 1, "est")])


def case(declare, maze):
    declare("dessin(lab)", lab=maze.successors(shuffled=declare is hide)).drawn(compare_drawings)


section(
    text("Tous les murs debout", en="Every wall standing"),
    hint=text(
        "Le dessin commence et finit par un retour à la ligne.", en="The drawing starts and ends with a line break."
    ),
)
case(show, Maze(1, 2))
for maze in (Maze(1, 1), Maze(rng.randint(3, 6), 2)):
    case(hide, maze)

section(
    text("Des passages ouverts", en="Open passages"),
    points=3,
    hint=text("Le sud de `(i, j)` est `(i + 1, j)`.", en="South of `(i, j)` is `(i + 1, j)`."),
)
case(show, EXAMPLE)
mazes = [perfect(1, 2), perfect(2, 1), with_loops(Maze(2, 2), 1), perfect(15, 15)]
mazes += [perfect(rng.randint(2, 9), rng.randint(2, 9)) for _ in range(3)]
mazes += [with_loops(Maze(rng.randint(3, 12), rng.randint(3, 12)), share) for share in (0.3, 0.5, 0.7)]
for maze in mazes:
    case(hide, maze)


@illustration
def exemple():
    return [named_cells(text("Le labyrinthe du dernier exemple.", en="The maze of the last example."), EXAMPLE)]
