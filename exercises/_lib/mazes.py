"""Mazes for the course's cases: one shape to which both of its representations convert.

Rows and columns count from 0 here. A wall is `(i, j, "est")` or `(i, j, "sud")`.
"""

from dataclasses import dataclass

from grader.cases import rng, text

CHARACTERS = {(True, True): "_|", (True, False): " |", (False, True): "__", (False, False): "  "}


def sides(wall):
    i, j, direction = wall
    return (i, j), ((i, j + 1) if direction == "est" else (i + 1, j))


@dataclass(frozen=True)
class Maze:
    rows: int
    columns: int
    opened: frozenset = frozenset()

    @property
    def cells(self):
        return [(i, j) for i in range(self.rows) for j in range(self.columns)]

    @property
    def walls(self):
        """Every east and south wall, open or not, those of the border included."""
        return [(i, j, direction) for i, j in self.cells for direction in ("est", "sud")]

    @property
    def inner_walls(self):
        return [wall for wall in self.walls if sides(wall)[1][0] < self.rows and sides(wall)[1][1] < self.columns]

    def opening(self, walls):
        return Maze(self.rows, self.columns, self.opened | frozenset(walls))

    def closing(self, cell):
        return Maze(self.rows, self.columns, frozenset(wall for wall in self.opened if cell not in sides(wall)))

    def neighbours(self):
        found = {cell: [] for cell in self.cells}
        for first, second in map(sides, sorted(self.opened)):
            found[first].append(second)
            found[second].append(first)
        return found

    def parents(self, root=(0, 0)):
        """The cells that `root` reaches, nearest first, each with the cell that leads to it."""
        neighbours, parents, queue = self.neighbours(), {root: None}, [root]
        for cell in queue:
            for neighbour in neighbours[cell]:
                if neighbour not in parents:
                    parents[neighbour] = cell
                    queue.append(neighbour)
        return parents

    def successors(self, shuffled=False):
        lab = [[[] for _ in range(self.columns + 2)] for _ in range(self.rows + 2)]
        for (i, j), neighbours in self.neighbours().items():
            lab[i + 1][j + 1] = [(a + 1, b + 1) for a, b in neighbours]
            if shuffled:
                rng.shuffle(lab[i + 1][j + 1])
        return lab

    def drawing(self):
        def characters(i, j):
            return CHARACTERS[(i, j, "est") not in self.opened, (i, j, "sud") not in self.opened]

        rows = ["|" + "".join(characters(i, j) for j in range(self.columns)) for i in range(self.rows)]
        return "\n".join(["", " " + "_" * (2 * self.columns - 1), *rows, ""])


def from_drawing(drawing):
    """None unless `drawing` is exactly the drawing of some maze."""
    rows = drawing.split("\n")[2:-1] if isinstance(drawing, str) else []
    if not rows:
        return None
    closed = Maze(len(rows), len(rows[0]) // 2)
    marks = {"est": (2, "|"), "sud": (1, "_")}
    maze = closed.opening(
        (i, j, side) for i, j, side in closed.walls if rows[i][2 * j + marks[side][0] :][:1] != marks[side][1]
    )
    return maze if maze.drawing() == drawing else None


def from_successors(lab, n, m):
    """Asserts, with a message for the student, that `lab` is a well-formed maze of n rows and m columns."""
    is_grid = isinstance(lab, list) and len(lab) == n + 2
    assert is_grid and all(isinstance(row, list) and len(row) == m + 2 for row in lab), text(
        f"Le résultat doit être une liste de {n + 2} listes de {m + 2} listes : n'oubliez pas la bordure.",
        en=f"The result must be a list of {n + 2} lists of {m + 2} lists: remember the border.",
    )
    for i, row in enumerate(lab):
        for j, successors in enumerate(row):
            here = f"`lab[{i}][{j}]`"
            assert isinstance(successors, list), text(f"{here} doit être une liste.", en=f"{here} must be a list.")
            assert not successors or (1 <= i <= n and 1 <= j <= m), text(
                f"{here} est dans la bordure et doit rester vide.", en=f"{here} is in the border and must stay empty."
            )
            around = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
            for cell in successors:
                shown = f"`{str(cell)[:40]}`" if is_cell(cell) else "?"
                assert is_cell(cell) and cell in around and 1 <= cell[0] <= n and 1 <= cell[1] <= m, text(
                    f"{here} contient {shown}, qui n'est pas le tuple d'une case voisine hors de la bordure.",
                    en=f"{here} holds {shown}, which is not the tuple of a neighbouring cell off the border.",
                )
                assert successors.count(cell) == 1, text(
                    f"{here} contient deux fois {shown}.", en=f"{here} holds {shown} twice."
                )
                back = lab[cell[0]][cell[1]]
                assert isinstance(back, list) and (i, j) in back, text(
                    f"{here} mène à {shown}, mais pas l'inverse : un passage va dans les deux sens.",
                    en=f"{here} leads to {shown}, but not back: a passage goes both ways.",
                )
    closed = Maze(n, m)
    pairs = {wall: [(i + 1, j + 1) for i, j in sides(wall)] for wall in closed.inner_walls}
    return closed.opening(wall for wall, ((i, j), other) in pairs.items() if other in lab[i][j])


def size_of(lab):
    return len(lab) - 2, len(lab[0]) - 2


def is_cell(value):
    return isinstance(value, tuple) and len(value) == 2 and all(type(n) is int and abs(n) < 10**9 for n in value)


def merges(rows, columns, walls):
    """Kruskal's algorithm over `walls`: yields each wall, whether it falls, then the maze and its zones."""
    maze = Maze(rows, columns)
    zones = {(i, j): i * columns + j for i, j in maze.cells}
    for wall in walls:
        kept, lost = (zones[cell] for cell in sides(wall))
        if kept != lost:
            maze = maze.opening([wall])
            zones = {cell: kept if zone == lost else zone for cell, zone in zones.items()}
        yield wall, kept != lost, maze, zones


def perfect(rows, columns):
    """One path between any two cells."""
    maze = Maze(rows, columns)
    walls = maze.inner_walls
    rng.shuffle(walls)
    return maze.opening(wall for wall, falls, _, _ in merges(rows, columns, walls) if falls)


def with_loops(maze, share):
    return maze.opening(wall for wall in maze.inner_walls if rng.random() < share)
