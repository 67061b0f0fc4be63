from mazes import Maze
from pictures import compare_drawings, picture, ring, tints, watch_cells

from grader.cases import hide, illustration, rng, section, show, text

DRAWING = "dessin_console(labyrinthe(h, l))"

section(text("Les mêmes labyrinthes", en="The same mazes"))
for h, l in [(2, 3), (4, 10)]:
    show(DRAWING, h=h, l=l).drawn(compare_drawings).watched(watch_cells)
for h, l in [(1, 1), (2, 2), (3, 3), (1, rng.randint(3, 15)), (rng.randint(3, 15), 1), (rng.randint(5, 9), 12)]:
    hide(DRAWING, h=h, l=l).drawn(compare_drawings)

section(
    text("De plus en plus grands", en="Larger and larger"),
    points=4,
    hint=text("Une fusion ne doit toucher qu'une petite zone.", en="A merge should touch only a small zone."),
)
for side in (10, 25, 35, 45, 70, 100):
    h, l = side - rng.randint(0, 2), side - rng.randint(0, 2)
    hide(DRAWING, h=h, l=l).size(h * l).drawn(compare_drawings)


@illustration
def petite_zone():
    rows = [(0, 0, "est"), (0, 1, "est"), (1, 0, "est"), (2, 0, "est"), (2, 1, "est"), (2, 2, "est"), (1, 1, "est")]
    maze = Maze(3, 4).opening([*rows, (0, 0, "sud"), (1, 0, "sud"), (0, 3, "sud")])
    small, wall = [(0, 3), (1, 3)], (1, 2, "est")
    before = tints({cell: 3 if cell in small else 0 for cell in maze.cells})
    after = tints(dict.fromkeys(maze.cells, 0))
    first = text(
        "Ce mur sépare une zone de 10 cellules et une de 2.", en="This wall parts a zone of 10 cells from one of 2."
    )
    second = text("Il suffit de renuméroter les 2.", en="It is enough to renumber the 2.")
    return [
        picture(first, maze, under=before, marked=[wall], style="accent"),
        picture(second, maze.opening([wall]), under=after, over="".join(map(ring, small))),
    ]
