"""Draws the list, linked list, binary tree or graph of a case, in its feedback and in its replay.

    as_list(show("trier(t); t", t=[3, 1, 2]))
    as_linked_list(show("longueur(liste)", liste=[3, 1, 2]))
    as_tree(show("taille(arbre)", arbre=(1, (2, None, None), None)))
    as_graph(show("chemin(g, 'A', 'B')", g={"A": ["B"], "B": ["A"]}), result="path")

Each function returns its case. `of` names the given values to draw. docs/structures.md has the rest.
"""

import copy
import functools
import inspect
import textwrap

import structure_graphs
import structure_lists
import structure_nodes
from structure_shapes import SEQUENCES, figure, same

TREE = structure_nodes.Layout("Noeud", "valeur", ("gauche", "droite"))
CHAIN = structure_nodes.Layout("Maillon", "valeur", ("suivant",))
# A structure is written as nested calls, of which Python's parser takes only so many.
MAX_NESTING = 50
_LINE_LENGTH = 72


def as_list(case, of=None, *, result="list", indices=None, stacks=()):
    """Draw the given lists, or the given strings and tuples if there is no list.

    `result` is "list", "index" for an index in the first of them, or None. `indices` names the variables that index
    it, or maps each list's name to such names. `stacks` names the lists to draw as stacks.
    """
    _require(result, "list", "index", None)
    names = [name for name, value in case.given.items() if isinstance(value, list)]
    names = names or [name for name, value in case.given.items() if isinstance(value, (str, *SEQUENCES))]
    lists = {name: case.given[name] for name in _names(of, names)}

    def draw(got, expected):
        return structure_lists.draw(got, expected, lists, result, _is_accepted(case, got, expected))

    indices = (indices,) if isinstance(indices, str) else indices
    return case.drawn(draw).watched(lambda variables: structure_lists.watch(variables, lists, indices, stacks))


def as_linked_list(case, of=None, *, node="Maillon", fields=("valeur", "suivant")):
    """Turn the first given list into objects of the preamble's class `node`, and draw them."""
    names = _names(of, [name for name, value in case.given.items() if isinstance(value, list)][:1])
    layout = structure_nodes.Layout(node, fields[0], tuple(fields[1:]))
    return _with_nodes(case, layout, {name: _nested(case.given[name]) for name in names})


def as_tree(case, of=None, *, node="Noeud", fields=("valeur", "gauche", "droite")):
    """Turn the first given tree, None or `(value, left, right)`, into objects of the class `node`, and draw them."""
    names = _names(of, [name for name, value in case.given.items() if value is None or isinstance(value, tuple)][:1])
    layout = structure_nodes.Layout(node, fields[0], tuple(fields[1:]))
    return _with_nodes(case, layout, {name: case.given[name] for name in names})


def as_graph(case, of=None, *, result="auto", positions=None, directed=None):
    """Draw the first given graph. `result` is "path", "vertices", "graph", None, or "auto" to go by the expected one.

    `positions` maps each vertex to `(x, y)`, in units of about one edge.
    """
    _require(result, "auto", "path", "vertices", "graph", None)
    sheet = structure_graphs.Sheet(positions, directed)
    values = [case.given[name] for name in _names(of, case.given)]

    def given_graph():
        return next((graph for graph in map(structure_graphs.read, values) if graph is not None), None)

    def draw(got, expected):
        return structure_graphs.draw(got, expected, sheet, given_graph(), result, _is_accepted(case, got, expected))

    return case.drawn(draw).watched(lambda variables: structure_graphs.watch(variables, sheet, given_graph()))


def list_figure(title, cells):
    """Return the picture of a list, for an `@illustration`. So do the four functions below, of theirs."""
    return figure(title, structure_lists.row(cells))


def stack_figure(title, cells, name="pile"):
    return figure(title, structure_lists.column(cells, name))


def linked_list_figure(title, values):
    return figure(title, CHAIN.drawing(CHAIN.read(_nested(values), is_plain=True)))


def tree_figure(title, tree):
    return figure(title, TREE.drawing(TREE.read(tree, is_plain=True)))


def graph_figure(title, graph, *, positions=None, directed=None):
    successors = structure_graphs.read(graph)
    if successors is None:
        raise ValueError(f"this is not a graph of {structure_graphs.MAX_VERTICES} vertices at most")
    return figure(title, structure_graphs.Sheet(positions, directed).drawing(successors))


def _require(result, *allowed):
    if result not in allowed:
        raise ValueError(f"result must be one of {allowed}")


def _names(of, default):
    if of is None:
        return list(default)
    return [of] if isinstance(of, str) else list(of)


def _nested(values):
    """Return `[1, 2]` as `(1, (2, None))`."""
    chain = None
    for value in reversed(values):
        chain = (value, chain)
    return chain


def _is_accepted(case, got, expected):
    """Say whether a result is right, though it may not be the reference's. A right one has no difference to mark."""
    if case.judge is None:
        if case.options.get("any_order") and isinstance(got, SEQUENCES) and type(got) is type(expected):
            return len(got) == len(expected) and all(_count(got, item) == _count(expected, item) for item in expected)
        return same(got, expected)
    try:
        answer = case.judge(got, expected, **_taken_by(case.judge, case.given))
    except Exception:  # A refusal, or a judge that needs the printed text, which a drawing does not get.
        return False
    return answer is None or bool(answer)


def _count(members, wanted):
    return sum(same(member, wanted) for member in members)


def _taken_by(judge, given):
    """Return copies of the given values that a judge has parameters for."""
    parameters = inspect.signature(judge).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return copy.deepcopy({name: value for name, value in given.items() if takes_any or name in parameters})


def _with_nodes(case, layout, structures):
    """Start the case's code with the lines that build `structures`, as a student would write them."""
    lines = []
    for name, root in structures.items():
        _require_shape(name, root, layout)
        lines.append(f"{name} = {_source(root, layout)}")
        # Under its own name, the plain value would be shown above the call. It stays, since it gives a case its size.
        plain = case.given["_" + name] = case.given.pop(name)
        if case.judge:
            case.judge = functools.partial(case.judge, **_taken_by(case.judge, {name: plain}))
    case.code = "\n".join([*lines, textwrap.dedent(case.code).strip()])

    def draw(got, expected):
        return structure_nodes.draw(got, expected, layout, structures, _is_accepted(case, got, expected))

    return case.drawn(draw).watched(lambda variables: structure_nodes.watch(variables, layout, structures))


def _require_shape(name, root, layout, depth=0):
    if root is None:
        return
    if not isinstance(root, tuple) or len(root) != 1 + len(layout.links):
        raise ValueError(f"each node of {name} must be None or a tuple {(layout.value, *layout.links)}")
    if depth >= MAX_NESTING:
        raise ValueError(f"{name} is more than {MAX_NESTING} nodes deep: build it with a loop in the case's code")
    for child in root[1:]:
        _require_shape(name, child, layout, depth + 1)


def _source(root, layout, indent=""):
    """Return the calls that build a structure. A tree that is too long for a line has one line for each child."""
    if root is None:
        return "None"
    indent += "    "
    children = [_source(child, layout, indent) for child in root[1:]]
    line = f"{layout.class_name}({root[0]!r}, {', '.join(children)})"
    if len(children) == 1 or ("\n" not in line and len(indent + line) <= _LINE_LENGTH):
        return line
    return f"{layout.class_name}({root[0]!r}," + ",".join(f"\n{indent}{child}" for child in children) + ")"
