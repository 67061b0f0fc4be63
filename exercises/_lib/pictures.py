"""The course's drawings. Strokes take the page's colour; a class (good, bad, accent, faint) changes it."""

from mazes import Maze, from_drawing, from_successors, sides

from grader.cases import Figure, text

CELL = 40
MAX_CELLS = 1000
EXPECTED = text("Attendu", en="Expected")
YOURS = text("Votre résultat", en="Your result")


def _segment(wall):
    i, j, direction = wall
    return f"M{(j + 1) * CELL} {i * CELL}v{CELL}" if direction == "est" else f"M{j * CELL} {(i + 1) * CELL}h{CELL}"


def _centre(cell):
    return cell[1] * CELL + CELL // 2, cell[0] * CELL + CELL // 2


def _stroke(path, width, style=""):
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="{width}" {style}/>' if path else ""


def tints(zones):
    """Each cell in its zone's colour, with the zone's number."""
    return "".join(
        f'<rect x="{j * CELL}" y="{i * CELL}" width="{CELL}" height="{CELL}" '
        f'fill="hsl({zone * 137 % 360}, 70%, 55%)" fill-opacity="0.35"/>' + label((i, j), zone)
        for (i, j), zone in zones.items()
    )


def label(cell, words, size=15):
    x, y = _centre(cell)
    return f'<text x="{x}" y="{y + 5}" font-size="{size}" text-anchor="middle" fill="currentColor">{words}</text>'


def ring(cell, style="accent"):
    x, y = _centre(cell)
    return f'<circle class="{style}" cx="{x}" cy="{y}" r="14" fill="none" stroke="currentColor" stroke-width="3"/>'


def trail(cells, style="accent"):
    points = " ".join(f"{x},{y}" for x, y in map(_centre, cells))
    dashes = 'stroke-dasharray="2 9"' if style == "bad" else ""
    return (
        f'<polyline class="{style}" points="{points}" fill="none" stroke="currentColor" stroke-width="5" '
        f'stroke-linecap="round" stroke-linejoin="round" {dashes}/>'
    )


def svg(maze, marked=(), under="", over="", style="bad"):
    """A marked wall is thick where it stands, and dotted where it is open."""
    width, height = maze.columns * CELL, maze.rows * CELL
    standing = "".join(_segment(wall) for wall in maze.walls if wall not in maze.opened)
    scale = min(1.5, 380 / max(width, height))
    return (
        f'<svg viewBox="-8 -8 {width + 16} {height + 16}" width="{round((width + 16) * scale)}">{under}'
        + _stroke(f"M{width} 0H0V{height}{standing}", 3, 'stroke-linecap="square"')
        + _stroke("".join(_segment(w) for w in marked if w not in maze.opened), 8, f'class="{style}"')
        + _stroke(
            "".join(_segment(w) for w in marked if w in maze.opened), 5, f'class="{style}" stroke-dasharray="4 5"'
        )
        + f"{over}</svg>"
    )


def picture(title, maze, note=None, **options):
    """`note` goes under the console drawing, in the text that stands for the picture."""
    drawing = maze.drawing()
    words = text(drawing + note, en=drawing + note.en) if note else drawing
    return Figure(title, svg(maze, **options), words)


def compare_drawings(got, expected):
    """Both mazes, with the walls that differ marked. Nothing if `got` is not a maze's drawing."""
    ours, theirs = from_drawing(got), from_drawing(expected)
    if not ours or len(ours.cells) > MAX_CELLS or len(theirs.cells) > MAX_CELLS:
        return []
    if ours == theirs:
        return [picture(YOURS, ours)]
    if ours.cells != theirs.cells:
        return [picture(EXPECTED, theirs), picture(YOURS, ours)]
    differing = sorted(ours.opened ^ theirs.opened)
    listed = "".join(f"\n  {wall}" for wall in differing[:6]) + ("\n  …" if differing[6:] else "")
    title = text(
        "Votre résultat (épais : mur en trop ; pointillé : mur manquant)",
        en="Your result (thick: extra wall; dotted: missing wall)",
    )
    note = text("Murs qui diffèrent :" + listed, en="Walls that differ:" + listed)
    return [picture(EXPECTED, theirs, marked=differing, style="good"), picture(title, ours, note, marked=differing)]


def watch_cells(variables, h, l):
    """For a replay: the first variable that holds a grid of `Cellule`, and the wall at hand."""
    closed = Maze(h, l)
    for lab in variables.values():
        try:
            zones = {(i, j): lab[i][j].zone + 0 for i, j in closed.cells}
            maze = closed.opening(wall for wall in closed.walls if not getattr(lab[wall[0]][wall[1]], wall[2]))
        except (AttributeError, LookupError, TypeError):
            continue
        at_hand = [wall for wall in closed.walls if wall[:2] == (variables.get("i"), variables.get("j"))]
        at_hand = [wall for wall in at_hand if wall[2] in variables.values() and sides(wall)[1] in zones]
        title = text("Le labyrinthe et ses zones", en="The maze and its zones")
        return picture(title, maze, under=tints(zones), marked=at_hand, style="accent")
    return None


def named_cells(title, maze):
    return picture(title, maze, over="".join(label((i, j), f"({i + 1}, {j + 1})", 10) for i, j in maze.cells))


def draw_successors(got, expected, n, m):
    """The maze, with the cells that the entrance reaches dotted if some are not. Nothing if `got` is no maze."""
    try:
        maze = from_successors(got, n, m)
    except AssertionError:
        return []
    reached = maze.parents()
    if len(reached) == len(maze.cells):
        return [picture(YOURS, maze)]
    title = text("Votre résultat (● : relié à l'entrée)", en="Your result (●: joined to the entrance)")
    return [picture(title, maze, over="".join(label(cell, "●") for cell in reached))]


def watch_successors(variables, n, m):
    """For a replay: the first variable that holds successor lists, even half-built, and the cell at hand."""
    closed = Maze(n, m)
    pairs = {wall: [(i + 1, j + 1) for i, j in sides(wall)] for wall in closed.inner_walls}
    for lab in variables.values():
        try:
            maze = closed.opening(w for w, (a, b) in pairs.items() if b in lab[a[0]][a[1]] or a in lab[b[0]][b[1]])
        except (LookupError, TypeError):
            continue
        here = [(i, j) for i, j in closed.cells if (i + 1, j + 1) == (variables.get("i"), variables.get("j"))]
        return picture(text("Le labyrinthe", en="The maze"), maze, over="".join(map(ring, here)))
    return None


def bars(counts, level):
    """One bar for each label of `counts`, and a dashed line at `level`."""
    top = max(1.4 * level, *counts.values())
    step, height = 20, 150
    shapes = ""
    for number, (name, count) in enumerate(counts.items()):
        x, size = 44 + number * step, round(height * count / top)
        shapes += (
            f'<rect class="accent" x="{x}" y="{height - size}" width="{step - 4}" height="{size}" fill="currentColor"/>'
            f'<text transform="translate({x + 13} {height + 6}) rotate(-90)" font-size="13" text-anchor="end" '
            f'fill="currentColor">{name}</text>'
        )
    y, width = height - round(height * level / top), 48 + step * len(counts)
    return (
        f'<svg viewBox="0 -8 {width} {height + 62}" width="{width}">{shapes}'
        + _stroke(f"M40 {y}H{width}", 2, 'stroke-dasharray="5 4"')
        + f'<text x="36" y="{y + 4}" font-size="13" text-anchor="end" fill="currentColor">{level:.0f}</text></svg>'
    )


def slots(title, row, chosen=None):
    """A row of slots. Each empty one shows its rank among the empty ones."""
    empty = [k for k, item in enumerate(row) if item is None]
    over = "".join(
        f'<g class="faint">{label((0, k), f"n° {empty.index(k)}", 11)}</g>'
        if item is None
        else label((0, k), item if item != "" else '""', 11 if len(str(item)) > 2 else 15)
        for k, item in enumerate(row)
    )
    return Figure(title, svg(Maze(1, len(row)), over=over + ("" if chosen is None else ring((0, chosen)))), str(row))
