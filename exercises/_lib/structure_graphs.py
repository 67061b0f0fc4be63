"""Reads and draws graphs, with a path or a set of vertices on them."""

import functools
import itertools
import math
import re
from collections import deque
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
    cut,
    disc,
    figure,
    joined,
    label,
    link,
    listed,
    name_of,
    stroke,
    width_of,
    written,
)

from grader.cases import text

MAX_VERTICES = 26
MAX_PATH = 100
UNIT = 80
MARGIN = 44
COLLECTIONS = (*SEQUENCES, set, frozenset)
_SEEN_NAME = re.compile(r"(?i)^vue?s?$|_vu|visit|seen|marqu|atteint|access|decouv|explor|parent|pred|pere|dist")
_WAITING_NAME = re.compile(r"(?i)file|pile|queue|stack|attente|^a_|frontiere")
_STATE_NAME = re.compile(r"(?i)etat|state|couleur|colou?r")
_VERTEX_NAME = re.compile(r"(?i)[suvij]\d?|.*(sommet|voisin|courant|depart|arrivee|source|vertex|node|neighbo).*")


def _is_vertex(value):
    if isinstance(value, tuple):
        return all(type(member) in (int, str) for member in value)
    return type(value) in (int, str)


def read(value):
    """Return the successors of each vertex, or None if `value` is no graph or too large a one.

    It may be a dictionary of neighbours, a square matrix of 0 and 1, or a list of lists of neighbours.
    """
    if not isinstance(value, list | dict) or len(value) > MAX_VERTICES:
        return None
    rows = value if isinstance(value, dict) else dict(enumerate(value))
    if not all(_is_vertex(vertex) and isinstance(row, (*COLLECTIONS, dict)) for vertex, row in rows.items()):
        return None
    if isinstance(value, list) and all(_is_matrix_row(row, len(value)) for row in value):
        return {vertex: [other for other, cell in enumerate(row) if cell] for vertex, row in rows.items()}
    if not all(_is_vertex(other) for row in rows.values() for other in row):
        return None
    graph = {vertex: list(dict.fromkeys(row)) for vertex, row in rows.items()}
    graph |= {other: [] for row in rows.values() for other in row if other not in rows}
    return graph if len(graph) <= MAX_VERTICES else None


def _is_matrix_row(row, size):
    return isinstance(row, list) and len(row) == size and all(isinstance(cell, int) and cell in (0, 1) for cell in row)


def _arcs(graph):
    return [(vertex, other) for vertex in graph for other in graph[vertex]]


@functools.lru_cache(maxsize=8)
def _spread(count, edges):
    """Place vertices 0 to `count - 1` so that distances on the page follow those in the graph (stress majorisation)."""
    hops = [[0 if a == b else math.inf for b in range(count)] for a in range(count)]
    for a, b in edges:
        hops[a][b] = hops[b][a] = min(hops[a][b], 1)
    for via, a, b in itertools.product(range(count), repeat=3):
        hops[a][b] = min(hops[a][b], hops[a][via] + hops[via][b])
    apart = max([1, *(distance for row in hops for distance in row if distance < math.inf)]) * 0.6 + 1
    wanted = [[apart if distance == math.inf else distance for distance in row] for row in hops]
    places = [complex(-math.cos(math.tau * k / count), -math.sin(math.tau * k / count)) * 2 for k in range(count)]
    for _, a in itertools.product(range(60 if count > 1 else 0), range(count)):
        pulls = [
            (places[b] + wanted[a][b] * (places[a] - places[b]) / (abs(places[a] - places[b]) or 1), wanted[a][b] ** -2)
            for b in range(count)
            if b != a
        ]
        places[a] = sum(place * weight for place, weight in pulls) / sum(weight for _, weight in pulls)
    # The longest side is laid flat, and vertices that are too close are moved apart.
    span = max((b - a for a, b in itertools.combinations(places, 2)), key=abs, default=1) or 1
    closest = min((abs(a - b) for a, b in itertools.combinations(places, 2)), default=1)
    turn = abs(span) / span * max(1, 0.7 / max(closest, 0.3))
    return [((place * turn).real, (place * turn).imag) for place in places]


class Sheet(NamedTuple):
    """Where the vertices stand, in units of about one edge, and whether edges are arrows. None lets the graph tell."""

    positions: dict | None = None
    directed: bool | None = None

    def places(self, graph):
        if self.positions and graph.keys() <= self.positions.keys():
            spots = [self.positions[vertex] for vertex in graph]
        else:
            rank = {vertex: number for number, vertex in enumerate(graph)}
            spots = _spread(len(graph), tuple((rank[a], rank[b]) for a, b in _arcs(graph)))
        left, top = min(x for x, _ in spots), min(y for _, y in spots)
        return {
            vertex: (MARGIN + (x - left) * UNIT, MARGIN + (y - top) * UNIT)
            for vertex, (x, y) in zip(graph, spots, strict=True)
        }

    def drawing(self, graph, marks=None, filled=(), arc_marks=None, notes=None, places=None):
        """`arc_marks` may name arcs that the graph lacks. `notes` are written beside their vertices."""
        if not graph:
            return Drawing(label(20, 14, EMPTY, 22), 40, 28, text("graphe vide", en="empty graph"))
        marks, arc_marks, places = marks or {}, arc_marks or {}, places or self.places(graph)
        arcs = _arcs(graph)
        is_directed = self.directed or any(a not in graph[b] for a, b in arcs)
        shapes, done = [], set()
        for a, b in [*arc_marks, *arcs]:
            if (a, b) in done or ((b, a) in done and not is_directed):
                continue
            done.add((a, b))
            mark = arc_marks.get((a, b), "")
            if a == b:
                x, y = places[a]
                shapes.append(stroke(f"M{x + 15:.0f} {y - 8:.0f}c32 -16 32 32 0 16", mark))
            else:
                bend = _detour(a, b, places) + (18 if is_directed and a in graph[b] else 0)
                shapes.append(link(places[a], places[b], mark, is_directed, bend))
        for vertex in graph:
            shapes.append(disc(*places[vertex], name_of(vertex), marks.get(vertex, ""), vertex in filled))
        width, height = (max(place[axis] for place in places.values()) + MARGIN for axis in (0, 1))
        for vertex, note in (notes or {}).items():
            neighbours = [places[end] for arc in done if vertex in arc for end in arc]
            shapes.append(_note(cut(note, 18), places[vertex], neighbours, width + 30))
        lines = [f"{name_of(vertex)} → {listed(map(name_of, graph[vertex])) or EMPTY}" for vertex in graph]
        return Drawing("".join(shapes), width + 30, height - 8, joined(*lines, separator="\n"))


def _detour(a, b, places):
    """Return the bend that takes the edge from `a` to `b` round a vertex in its way, or 0."""
    start, end = complex(*places[a]), complex(*places[b])
    for place in places.values():
        along = (complex(*place) - start) / ((end - start) or 1)
        if 0.05 < along.real < 0.95 and abs(along.imag * (end - start)) < RADIUS + 3:
            return 64 if along.imag >= 0 else -64
    return 0


def _note(words, place, neighbours, width):
    """Write beside a vertex, on the side that its edges leave most free, within a drawing of that `width`."""
    here = complex(*place)
    edges = [(complex(*other) - here) / math.dist(other, place) for other in neighbours if other != place]
    half = width_of(words, 12) / 2
    sides = [-1j, 1j, *(side for side in (1, -1) if 0 <= here.real + side * (RADIUS + 6 + 2 * half) <= width)]
    side = max(sides, key=lambda side: min([1, *(abs(side - edge) for edge in edges)]))
    x, y = here.real + side.real * (RADIUS + 6 + half), here.imag + side.imag * (RADIUS + 10)
    return label(max(x, half), y, words, 12, "accent")


def _in(graph, value):
    return _is_vertex(value) and value in graph


def _path_figure(title, sheet, graph, path):
    """Number the steps of a path, and dash those that follow no edge."""
    steps = list(itertools.islice(path, MAX_PATH))
    ranks, arc_marks, faults = {}, {}, []
    for rank, vertex in enumerate(steps):
        if _in(graph, vertex):
            ranks.setdefault(vertex, []).append(str(rank))
    for a, b in itertools.pairwise(steps):
        if not (_in(graph, a) and _in(graph, b) and b in graph[a]):
            faults.append(f"{name_of(a)} → {name_of(b)}")
        if _in(graph, a) and _in(graph, b):
            arc_marks[a, b] = "accent" if b in graph[a] else "bad"
    notes = {vertex: ", ".join(numbers) for vertex, numbers in ranks.items()}
    drawing = sheet.drawing(graph, dict.fromkeys(ranks, "accent"), arc_marks=arc_marks, notes=notes)
    words = joined(text("Chemin : ", en="Path: "), listed(map(name_of, steps), MAX_VERTICES) or EMPTY)
    if not faults:
        return figure(title, drawing._replace(words=words))
    title = joined(title, text(" (pointillé : pas d'arête)", en=" (dashed: no such edge)"))
    note = joined(text("Pas d'arête : ", en="No such edge: "), listed(faults))
    return figure(title, drawing._replace(words=words), note)


def _vertices_figure(title, sheet, graph, members, others, mark):
    """Shade `members`, and dash the vertices on which `others` disagrees."""
    chosen = {member for member in members if _in(graph, member)}
    other_chosen = {member for member in others if _in(graph, member)}
    differing = [vertex for vertex in graph if (vertex in chosen) != (vertex in other_chosen)]
    drawing = sheet.drawing(graph, dict.fromkeys(differing, mark), chosen)
    names = listed((name_of(vertex) for vertex in graph if vertex in chosen), MAX_VERTICES)
    drawing = drawing._replace(words=joined(text("Sommets : ", en="Vertices: "), names or EMPTY))
    title = joined(title, text(" : les sommets grisés", en=": the shaded vertices"), DIFFERS if differing else "")
    return figure(title, drawing, joined(DIFFERENCES, listed(map(name_of, differing))) if differing else "")


def _graph_figures(sheet, ours, theirs, is_accepted):
    if ours is None:
        return [figure(EXPECTED, sheet.drawing(theirs))]
    if is_accepted or (ours.keys() == theirs.keys() and set(_arcs(ours)) == set(_arcs(theirs))):
        return [figure(YOURS, sheet.drawing(ours))]
    places = sheet.places(theirs) if theirs and ours.keys() <= theirs.keys() else None
    if any(a not in graph[b] for graph in (ours, theirs) for a, b in _arcs(graph)):
        sheet = sheet._replace(directed=True)
    figures = []
    for title, graph, other, mark in (EXPECTED, theirs, ours, "good"), (YOURS, ours, theirs, "bad"):
        arcs = [(a, b) for a, b in _arcs(graph) if b not in other.get(a, ())]
        vertices = [vertex for vertex in graph if vertex not in other]
        drawing = sheet.drawing(graph, dict.fromkeys(vertices, mark), (), dict.fromkeys(arcs, mark), places=places)
        differing = listed([*map(name_of, vertices), *(f"{name_of(a)} → {name_of(b)}" for a, b in arcs)])
        note = joined(DIFFERENCES, differing) if differing else ""
        figures.append(figure(joined(title, DIFFERS if differing else ""), drawing, note))
    return figures


def draw(got, expected, sheet, graph, result, is_accepted):
    """Return the figures of a result. `graph` is the given one, or None."""
    figures = [] if graph is None else [figure(GIVEN, sheet.drawing(graph))]
    if result == "auto":
        result = "vertices" if isinstance(expected, set | frozenset) else "graph"
        if graph and isinstance(expected, list) and all(_in(graph, member) for member in expected):
            result = "path" if all(b in graph[a] for a, b in itertools.pairwise(expected)) else "vertices"
    if result == "graph" and (theirs := read(expected)) is not None:
        figures += _graph_figures(sheet, read(got), theirs, is_accepted)
    elif result == "path" and graph:
        if isinstance(expected, SEQUENCES) and not is_accepted:
            figures.append(_path_figure(text("Un chemin possible", en="One possible path"), sheet, graph, expected))
        if isinstance(got, SEQUENCES):
            figures.append(_path_figure(YOURS, sheet, graph, got))
    elif result == "vertices" and graph and isinstance(expected, COLLECTIONS):
        has_vertices = isinstance(got, COLLECTIONS)
        if not is_accepted:
            figures.append(
                _vertices_figure(EXPECTED, sheet, graph, expected, got if has_vertices else expected, "good")
            )
        if has_vertices:
            figures.append(_vertices_figure(YOURS, sheet, graph, got, got if is_accepted else expected, "bad"))
    return figures


def _vertices_in(graph, value):
    """Return the vertices that a variable holds or ticks, or None if it is about something else."""
    if isinstance(value, list) and len(value) == len(graph) and all(isinstance(cell, bool) for cell in value):
        value = dict(enumerate(value))
    if not isinstance(value, (*COLLECTIONS, dict)) or not all(_in(graph, member) for member in value):
        return None
    if not isinstance(value, dict):
        return list(value)
    # A table may be filled beforehand with a value for "not yet". A lone None is rather the parent of the start.
    unset = [
        vertex
        for vertex, cell in value.items()
        if cell is None or cell is False or (type(cell) in (int, float) and cell in (-1, math.inf))
    ]
    if len(unset) == 1 and value[unset[0]] is None:
        unset = []
    return [vertex for vertex in value if vertex not in unset]


def watch(variables, sheet, graph):
    """Return the graph with the vertices that a step has seen, those that wait, and those that variables hold."""
    if not graph:
        return None
    held = {name: found for name, value in variables.items() if (found := _vertices_in(graph, value)) is not None}
    waiting = [name for name in held if _WAITING_NAME.search(name) or isinstance(variables[name], deque)]
    seen = [name for name in held if name not in waiting and _SEEN_NAME.search(name)]
    seen += [name for name in held if name not in waiting and isinstance(variables[name], set)]
    notes = {}
    for name, value in variables.items():
        # Where vertices are numbers, a counter must not be taken for one.
        if _in(graph, value) and (type(value) is not int or _VERTEX_NAME.fullmatch(name)):
            notes.setdefault(value, []).append(cut(name, 20))
    legend, lines = [], []
    for names, look in (seen, text("grisé : ", en="shaded: ")), (waiting, text("pointillé : ", en="dotted: ")):
        if names:
            legend.append(joined(look, cut(names[0], 20)))
            lines.append(f"{cut(names[0], 20)} = {listed(map(name_of, held[names[0]]), MAX_VERTICES) or EMPTY}")
    lines += [f"{', '.join(names)} = {name_of(vertex)}" for vertex, names in notes.items()]
    for name in [name for name in held if _STATE_NAME.search(name) and isinstance(variables[name], dict)][:1]:
        for vertex, state in variables[name].items():
            notes.setdefault(vertex, []).append(written(state, 12).strip("'"))
            lines.append(f"{cut(name, 20)}[{name_of(vertex)}] = {written(state, 12)}")
    drawing = sheet.drawing(
        graph,
        marks=dict.fromkeys(held[waiting[0]], "waiting") if waiting else {},
        filled=set(held[seen[0]]) if seen else (),
        notes={vertex: ", ".join(names) for vertex, names in notes.items()},
    )
    title = text("Le graphe", en="The graph")
    if legend:
        title = joined(title, " (", joined(*legend, separator=", "), ")")
    return figure(title, drawing, joined(*lines, separator="\n"))
