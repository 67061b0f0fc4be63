"""Draws lists as rows of cells, and stacks as columns."""

import re
from collections import deque

from structure_shapes import (
    DIFFERENCES,
    DIFFERS,
    EMPTY,
    EXPECTED,
    GIVEN,
    SEQUENCES,
    YOURS,
    Drawing,
    attributes_of,
    box,
    cut,
    figure,
    joined,
    label,
    listed,
    one_above_another,
    same,
    side_by_side,
    stroke,
    width_of,
    written,
)

from grader.cases import text

MAX_CELLS = 24
MAX_STACK = 10
MAX_DRAWN = 4
CELL_HEIGHT = 32
# A replay has the variables and not the source, so an index is told by its name.
_INDEX_NAME = re.compile(
    r"[ijkgdm]\d?|[ijk]_\w+|\w+_[ijk]|i(min|max)i?|(ind|idx|pos|rang)\w*"
    r"|deb(ut)?|fin|mil(ieu)?|gauche|droite?|bas|haut|left|right|low?|hi(gh)?|mid(dle)?|start|end"
)
_STACK_NAME = re.compile(r"(?i)pile|stack")


def row(cells, name="", marks=None, pointers=None, focus=0):
    """Draw the cells around index `focus`, under their indices.

    `marks` gives the mark of an index, and `pointers` the index that a variable holds, from -1 to `len(cells)`.
    """
    marks, pointers = marks or {}, pointers or {}
    first = max(0, min(focus - MAX_CELLS // 2, len(cells) - MAX_CELLS))
    labels = [written(cell) for cell in list(cells)[first : first + MAX_CELLS]]
    last = first + len(labels)
    step = max([34, *(width_of(words) + 12 for words in labels)])
    name = cut(name, 20)
    left = width_of(name) + 10 if name else 0
    shapes = label(0, 32, name, anchor="start") if name else ""
    if first or -1 in pointers.values():
        shapes += label(left + step / 2, 32, "…") if first else ""
        left += step
    for place, words in enumerate(labels):
        x, index = left + place * step, first + place
        shapes += box(x, 16, step, CELL_HEIGHT) + label(x + step / 2, 32, words)
        shapes += label(x + step / 2, 6, str(index), 11, "faint")
        shapes += box(x, 16, step, CELL_HEIGHT, marks[index]) if index in marks else ""
    if last < len(cells) or not cells:
        shapes += label(left + (len(labels) + 0.5) * step, 32, "…" if cells else "[ ]")

    # A name goes on the first line where it runs into no other.
    line_ends = []
    for variable, index in sorted(pointers.items(), key=lambda pointer: pointer[1]):
        if first - 1 <= index <= last:
            x, words = left + (index - first + 0.5) * step, cut(variable, 10)
            half = width_of(words, 13) / 2 + 2
            line = next((line for line, end in enumerate(line_ends) if end <= x - half), len(line_ends))
            line_ends[line : line + 1] = [x + half]
            shapes += label(x, 57, "▲", 10, "accent") + label(max(x, half - 6), 71 + 15 * line, words, 13, "accent")
    words = f"[{'…, ' if first else ''}{', '.join(labels)}{', …' if last < len(cells) else ''}]"
    words = ", ".join([f"{name} = {words}" if name else words, *(f"{cut(v, 20)} = {i}" for v, i in pointers.items())])
    width = max([left + (len(labels) + 1) * step, *line_ends])
    return Drawing(shapes, width, 64 + 15 * len(line_ends) if line_ends else 50, words)


def column(cells, name):
    """Draw a stack, whose top is the last of `cells`."""
    labels = ["…"] * (len(cells) > MAX_STACK) + [written(cell) for cell in list(cells)[-MAX_STACK:]]
    name = cut(name, 20)
    width = max([56, width_of(name), *(width_of(words) + 20 for words in labels)])
    floor = max(len(labels), 3) * 28 + 10
    shapes = stroke(f"M0 0V{floor}H{width:.0f}V0") + label(width / 2, floor + 13, name)
    for level, words in enumerate(labels, 1):
        shapes += box(4, floor - level * 28, width - 8, 24) + label(width / 2, floor - level * 28 + 12, words)
    content = ", ".join(labels) or EMPTY
    words = text(f"{name}, du fond au sommet : {content}", en=f"{name}, from bottom to top: {content}")
    return Drawing(shapes, width, floor + 24, words)


def _is_index(value, cells):
    return type(value) is int and 0 <= value < len(cells)


def _compared(got, expected):
    """Return the expected list and the student's, with the cells that differ marked."""
    if not isinstance(got, SEQUENCES):
        return [figure(EXPECTED, row(expected))]
    got, expected = list(got), list(expected)
    common = min(len(got), len(expected))
    differing = [index for index in range(common) if not same(got[index], expected[index])]
    differing += range(common, max(len(got), len(expected)))
    if not differing:
        return [figure(YOURS, row(got))]
    note = joined(DIFFERENCES, text("indices ", en="indices "), listed(map(str, differing[:13])))
    return [
        figure(EXPECTED, row(expected, marks=dict.fromkeys(differing, "good"), focus=differing[0])),
        figure(joined(YOURS, DIFFERS), row(got, marks=dict.fromkeys(differing, "bad"), focus=differing[0]), note),
    ]


def _pointed(title, cells, index, mark):
    drawing = row(cells, marks={index: mark}, focus=index)
    where = text(f" : l'indice {index}", en=f": index {index}")
    return figure(joined(title, where), drawing)


def draw(got, expected, lists, result, is_accepted):
    """Return the figures of a result. `lists` are the given ones, by name."""
    figures = [figure(GIVEN, one_above_another([row(cells, name) for name, cells in lists.items()]))] if lists else []
    if result == "index" and lists:
        cells = next(iter(lists.values()))
        if _is_index(expected, cells) and not is_accepted and not same(got, expected):
            figures.append(_pointed(EXPECTED, cells, expected, "accent"))
        if _is_index(got, cells):
            figures.append(_pointed(YOURS, cells, got, "accent" if is_accepted or got == expected else "bad"))
    elif result == "list" and isinstance(expected, list):
        figures += _compared(got, got if is_accepted and isinstance(got, SEQUENCES) else expected)
    return figures


def _stack_content(value):
    """Return the list inside an object of a class such as `Pile`, or None if `value` is no such object."""
    if not attributes_of(value) or not _STACK_NAME.match(written(value)):
        return None
    return next((inner for inner in attributes_of(value).values() if isinstance(inner, SEQUENCES)), None)


def _with_attributes(variables):
    """Yield each variable, or the attributes of one such as `self`."""
    for name, value in variables.items():
        if attributes_of(value) and _stack_content(value) is None:
            for attribute, inner in attributes_of(value).items():
                if attribute.isidentifier():
                    yield f"{name}.{attribute}", inner
        else:
            yield name, value


def _pointers(variables, name, rows, lists, indices):
    """Return the variables that index the list called `name`, with their values."""
    if isinstance(indices, dict):
        names = indices.get(name, ())
    elif len(lists) > 1:  # Only a name such as `i1` or `i_a` tells which list it goes with.
        candidates = indices or filter(_INDEX_NAME.fullmatch, variables)
        names = [index for index in candidates if len(index) > 1 and index[-1] == name[-1]]
    elif name == next((given for given in lists if given in rows), next(iter(rows))):
        names = filter(_INDEX_NAME.fullmatch, variables) if indices is None else indices
    else:
        names = ()
    integers = {index: variables[index] for index in names if type(variables.get(index)) is int}
    return {index: value for index, value in integers.items() if -1 <= value <= len(rows[name])}


def watch(variables, lists, indices, stacks):
    """Return the figure of the lists and the stacks among a step's variables, or None."""
    rows, columns = {}, []
    for name, value in _with_attributes(variables):
        content = _stack_content(value)
        if isinstance(value, SEQUENCES) and (name in stacks or _STACK_NAME.search(name)):
            content = value
        if content is not None:
            columns.append(column(content, name))
        elif isinstance(value, list | deque) or (isinstance(value, str | tuple) and name in lists):
            rows[name] = value
    drawings = []
    for name in list(rows)[:MAX_DRAWN]:
        pointers = _pointers(variables, name, rows, lists, indices)
        drawings.append(row(rows[name], name, pointers=pointers, focus=[0, *pointers.values()][-1]))
    if columns:
        drawings.append(side_by_side(columns[:MAX_DRAWN]))
    return figure(text("À cette étape", en="At this step"), one_above_another(drawings)) if drawings else None
