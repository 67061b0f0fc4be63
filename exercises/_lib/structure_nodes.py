"""Reads and draws what is made of linked objects: a binary tree has two links a node, and a linked list one.

A structure is read into a dictionary of its nodes by path. A path is the tuple of the links that lead to the node:
`()` is the root, and `(0, 1)` the right child of its left child.
"""

import itertools
from typing import NamedTuple

from structure_shapes import (
    DIFFERENCES,
    DIFFERS,
    EMPTY,
    EXPECTED,
    GIVEN,
    RADIUS,
    SEQUENCES,
    YOURS,
    Drawing,
    arrow_head,
    attributes_of,
    box,
    cut,
    cycle_length,
    disc,
    figure,
    joined,
    label,
    link,
    listed,
    name_of,
    one_above_another,
    same,
    stroke,
    width_of,
)

from grader.cases import text

MAX_TREE_NODES = 63
MAX_CHAIN_NODES = 16
MAX_DEPTH = 16
MAX_DRAWN = 3
MAX_WAITING = 8
MAX_PLACES = 4


class Node(NamedTuple):
    words: str
    value: object = None
    # "node", or what stands in a node's place: "junk", "cycle", or "more" for a part that is left out.
    kind: str = "node"


class Layout(NamedTuple):
    """The name of the class of the nodes, that of their value, and those of their links."""

    class_name: str
    value: str
    links: tuple[str, ...]

    def is_node(self, value):
        return all(name in attributes_of(value) for name in (self.value, *self.links))

    def fields(self, value):
        """Return the value and the links of a student's node, or None if `value` is not one."""
        return [attributes_of(value)[name] for name in (self.value, *self.links)] if self.is_node(value) else None

    def read(self, root, is_plain=False):
        """Return the nodes by path, level by level. With `is_plain`, a node is a tuple of its value and links."""
        most = MAX_CHAIN_NODES if len(self.links) == 1 else MAX_TREE_NODES
        nodes = {}
        waiting = [((), root)]
        for path, value in waiting:
            if value is None:
                continue
            fields = value if is_plain else self.fields(value)
            if cycle_length(value):
                nodes[path] = Node("↺", cycle_length(value), "cycle")
            elif fields is None:
                nodes[path] = Node(name_of(value), value, "junk")
            elif len(nodes) >= most or len(path) >= MAX_DEPTH:
                nodes[path] = Node("…", None, "more")
            else:
                nodes[path] = Node(name_of(fields[0]), fields[0])
                waiting += [((*path, side), child) for side, child in enumerate(fields[1:])]
        return nodes

    def drawing(self, nodes, marks=None, pointers=None):
        """`marks` gives the mark of a path, and `pointers` the names of the variables that lead to it."""
        draw = _chain if len(self.links) == 1 else _tree
        pointers = pointers or {}
        drawing = draw(nodes, dict.fromkeys(pointers, "accent") | (marks or {}), pointers)
        arrows = [f"{', '.join(names)} → {nodes[path].words}" for path, names in pointers.items()]
        return drawing._replace(words=joined(drawing.words, *arrows, separator="\n"))


def _tree_words(nodes, path=()):
    if path not in nodes:
        return EMPTY
    if (*path, 0) not in nodes and (*path, 1) not in nodes:
        return nodes[path].words
    return f"{nodes[path].words}({_tree_words(nodes, (*path, 0))}, {_tree_words(nodes, (*path, 1))})"


def _tree(nodes, marks, pointers):
    if not nodes:
        return Drawing(label(20, 14, EMPTY, 22), 40, 28, text("arbre vide", en="empty tree"))
    # In infix order, so that a lone child leans clearly to its side.
    ordered = sorted(nodes, key=lambda path: (*path, 0.5))
    margin, top, level = (50, RADIUS + 18, 60) if pointers else (RADIUS, RADIUS, 50)
    places = {path: (margin + 28 * rank, top + level * len(path)) for rank, path in enumerate(ordered)}
    shapes, width = "", 2 * margin + 28 * (len(nodes) - 1)
    for path, (x, y) in places.items():
        node = nodes[path]
        shapes += link(places[path[:-1]], (x, y)) if path else ""
        if node.kind == "node":
            shapes += disc(x, y, node.words, marks.get(path, ""))
        else:
            shapes += label(x, y, node.words) + (box(x - 20, y - 16, 40, 32, marks[path]) if path in marks else "")
        if path in pointers:
            # The names stand on the side that the line from the parent leaves free.
            words = cut(", ".join(pointers[path]), 18)
            half = width_of(words, 12) / 2
            centre = max(half, x + (0 if not path else half if path[-1] else -half))
            shapes += label(centre, y - RADIUS - 9, words, 12, "accent")
            width = max(width, centre + half)
    words = _tree_words(nodes)
    words = text(f"racine(gauche, droite) : {words}", en=f"root(left, right): {words}")
    return Drawing(shapes, width, top + level * max(map(len, nodes)) + RADIUS, words)


def _chain(nodes, marks, pointers):
    top = 14 + 14 * min(3, max(map(len, pointers.values()))) if pointers else 0
    middle = top + 16
    shapes, x, starts, words = "", 0, [], []
    for path, node in [*nodes.items(), (None, Node("None", None, "end"))]:
        if node.kind == "cycle":
            target = max(0, len(starts) - node.value)
            back = (starts or [0])[target] + 14
            shapes += stroke(f"M{x:.0f} {middle}v34H{back:.0f}v-12", marks.get(path, ""))
            shapes += arrow_head((back, middle + 34), (back, middle + 17), marks.get(path, ""))
            words.append(text(f"retour au maillon n° {target + 1}", en=f"back to link {target + 1}"))
            return Drawing(shapes, x + 4, middle + 36, joined(*words, separator=" → "))
        shapes += arrow_head((x - 10, middle), (x, middle)) if starts else ""
        width = max(34, width_of(node.words) + 12)
        shapes += label(x + width / 2, middle, node.words)
        shapes += box(x, top, width, 32, marks[path]) if path in marks else ""
        words.append(node.words)
        if node.kind != "node":
            break
        for line, name in enumerate(pointers.get(path, [])[:3]):
            shapes += label(x, top - 20 - 14 * line, cut(name, 11), 12, "accent", "start")
        shapes += label(x + width / 2, top - 7, "▼", 10, "accent") if path in pointers else ""
        shapes += box(x, top, width, 32) + box(x + width, top, 16, 32) + stroke(f"M{x + width + 8:.0f} {middle}h32")
        starts.append(x)
        x += width + 40
    return Drawing(shapes, x + width, top + 32, " → ".join(words))


def _is_alike(first, second):
    return second is not None and first.kind == second.kind and same(first.value, second.value)


def _differing(nodes, others):
    return [path for path, node in nodes.items() if not _is_alike(node, others.get(path))]


def draw(got, expected, layout, structures, is_accepted):
    """Return the figures of a result. `structures` are the given ones, as nested tuples, by name."""
    figures = [
        figure(joined(GIVEN, text(" : ", en=": "), name), layout.drawing(layout.read(root, is_plain=True)))
        for name, root in structures.items()
    ]
    if not layout.is_node(expected) and not (expected is None and layout.is_node(got)):
        return figures
    ours, theirs = layout.read(got), layout.read(expected)
    if got is not None and not layout.is_node(got):
        return [*figures, figure(EXPECTED, layout.drawing(theirs))]
    wrong, missing = _differing(ours, theirs), _differing(theirs, ours)
    if is_accepted or not wrong + missing:
        return [*figures, figure(YOURS, layout.drawing(ours))]
    return [
        *figures,
        _marked(EXPECTED, layout, theirs, missing, "good"),
        _marked(YOURS, layout, ours, wrong, "bad"),
    ]


def _marked(title, layout, nodes, paths, mark):
    if not paths:
        return figure(title, layout.drawing(nodes))
    note = joined(DIFFERENCES, listed(nodes[path].words for path in paths))
    return figure(joined(title, DIFFERS), layout.drawing(nodes, dict.fromkeys(paths, mark)), note)


def _matches(part, whole, start):
    """Say whether `part` is what `whole` holds from `start` on, as far as both were read."""
    below = {path[len(start) :]: node for path, node in whole.items() if path[: len(start)] == start}
    left_out = [path for nodes in (part, below) for path, node in nodes.items() if node.kind == "more"]
    for path in part.keys() | below.keys():
        is_left_out = any(path[: len(end)] == end for end in left_out)
        if not is_left_out and not (path in part and _is_alike(part[path], below.get(path))):
            return False
    return True


def _places_of(part, whole):
    """Return the first few paths of `whole` at which `part` stands."""
    places = (path for path, node in whole.items() if _is_alike(part[()], node) and _matches(part, whole, path))
    return [()] if part is whole else list(itertools.islice(places, MAX_PLACES))


def _named_nodes(variables, layout):
    """Yield the nodes that variables hold, also in an attribute or in a list such as a queue."""
    for name, value in variables.items():
        if layout.is_node(value):
            yield name, value
        elif isinstance(value, SEQUENCES):
            members = enumerate(list(value)[:MAX_WAITING])
            yield from ((f"{name}[{index}]", member) for index, member in members if layout.is_node(member))
        else:
            inner = [(key, node) for key, node in attributes_of(value).items() if key.isidentifier()][:MAX_WAITING]
            yield from ((f"{name}.{key}", node) for key, node in inner if layout.is_node(node))


def watch(variables, layout, structures):
    """Return the figure of the nodes that a step's variables lead to, or None.

    A step holds copies, so a node is found by its content. A name that fits several nodes ends with `?`.
    """
    parts = [(cut(name, 20), layout.read(node)) for name, node in _named_nodes(variables, layout)][:20]
    parts.sort(key=lambda part: -len(part[1]))
    given = [nodes for root in structures.values() if (nodes := layout.read(root, is_plain=True))]
    drawn = []  # Pairs of a structure and its pointers.
    for name, part in parts:
        # A recursive call sees only its own part, which is shown within the given structure while that still holds it.
        candidates = [*(nodes for nodes, _ in drawn), *given]
        whole = next((nodes for nodes in candidates if _places_of(part, nodes)), part)
        if not any(nodes is whole for nodes, _ in drawn):
            drawn.append((whole, {}))
        pointers = next(pointers for nodes, pointers in drawn if nodes is whole)
        places = _places_of(part, whole)
        for path in places:
            pointers.setdefault(path, []).append(name if len(places) == 1 else name + "?")
    drawings = [layout.drawing(nodes, pointers=pointers) for nodes, pointers in drawn[:MAX_DRAWN]]
    title = text("À cette étape", en="At this step")
    if not drawings and given:
        title, drawings = GIVEN, [layout.drawing(given[0])]
    return figure(title, one_above_another(drawings)) if drawings else None
