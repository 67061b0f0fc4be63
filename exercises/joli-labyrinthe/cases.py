from mazes import Maze, from_successors, sides
from pictures import draw_successors, picture, ring, watch_successors

from grader.cases import hide, illustration, rng, section, show, text

CALL = "joli_labyrinthe(n, m)"
# More mazes than cells, so that a random start alone is not enough. A right program repeats one about never.
CALLS, DISTINCT = 60, 55
VARIETY = f"""
labs = [joli_labyrinthe(7, 7) for _ in range({CALLS})]
len({{str([sorted(case) for ligne in lab for case in ligne]) for lab in labs}})
"""


def spanning_tree(got, expected, n, m):
    maze = from_successors(got, n, m)
    reached = maze.parents()
    for i, j in maze.cells:
        assert (i, j) in reached, text(
            f"Aucun chemin ne va de `(1, 1)` à `{i + 1, j + 1}`.",
            en=f"No path leads from `(1, 1)` to `{i + 1, j + 1}`.",
        )
    assert len(maze.opened) == n * m - 1, text(
        "Le labyrinthe a une boucle : n'ouvrez un mur que vers une case jamais visitée.",
        en="The maze has a loop: open a wall only towards a cell that was never visited.",
    )


def is_depth_first(maze, root, closed):
    """Each closed wall must join a cell and one of its ancestors."""
    lineage = {None: 0}
    for rank, (cell, parent) in enumerate(maze.parents(root).items()):
        lineage[cell] = lineage[parent] | 1 << rank
    return all(lineage[a] & lineage[b] in (lineage[a], lineage[b]) for a, b in closed)


def depth_first(got, expected, n, m):
    spanning_tree(got, expected, n, m)
    maze = from_successors(got, n, m)
    closed = [sides(wall) for wall in maze.inner_walls if wall not in maze.opened]
    assert any(is_depth_first(maze, root, closed) for root in maze.cells), text(
        "Ce labyrinthe est bien formé, mais aucun parcours en profondeur ne le donne. "
        "Après avoir ouvert un mur, continuez depuis la nouvelle case avant de regarder les autres voisins.",
        en="This maze is sound, but no depth-first search gives it. "
        "After opening a wall, go on from the new cell before you look at the other neighbours.",
    )


def varied(got, expected):
    assert type(got) is int and got >= DISTINCT, text(
        f"Sur {CALLS} appels, les mêmes labyrinthes reviennent. Appelez `voisins_aleatoires` pour chaque case.",
        en=f"In {CALLS} calls, the same mazes come back. Call `voisins_aleatoires` for each cell.",
    )


section(
    text("Un seul chemin entre deux cases", en="One path between any two cells"),
    points=2,
    hint=text("Marquez une case dès que vous y entrez.", en="Mark a cell as soon as you enter it."),
)
for n, m in [(1, 2), (2, 3)]:
    show(CALL, spanning_tree, n=n, m=m).drawn(draw_successors).watched(watch_successors)
for n, m in [(1, 1), (2, 2), (3, 2), (rng.randint(3, 9), 1), (rng.randint(4, 7), rng.randint(8, 12))]:
    hide(CALL, spanning_tree, n=n, m=m).drawn(draw_successors)

section(
    text("Creusé en profondeur, au hasard", en="Dug depth first, at random"),
    points=3,
    hint=text("Mélangez les voisins de chaque case.", en="Shuffle the neighbours of every cell."),
)
for n, m in [(3, 4), (5, 5), (rng.randint(6, 10), rng.randint(6, 10)), (rng.randint(10, 14), 12), (15, 15)]:
    hide(CALL, depth_first, n=n, m=m).drawn(draw_successors)
hide(VARIETY, varied)


@illustration
def promenade():
    walk = [(0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
    maze = Maze(3, 3)
    figures = [picture(text("On part de (1, 1).", en="Start from (1, 1)."), maze, over=ring(walk[0]))]
    for here, (i, j) in zip(walk, walk[1:], strict=False):
        (wall,) = [wall for wall in maze.inner_walls if set(sides(wall)) == {here, (i, j)}]
        there = (i + 1, j + 1)
        title = text(f"{there} est neuve : on ouvre le mur et on y va.", en=f"{there} is new: open the wall and go.")
        if wall in maze.opened:
            title = text(f"Plus de voisin neuf : on revient en {there}.", en=f"No new neighbour: go back to {there}.")
        maze = maze.opening([wall])
        figures.append(picture(title, maze, over=ring((i, j))))
    return figures
