"""Applies an exercise's `requires`: recursion, a keyword or an operator that a program must use.

Only code that the cases lead to counts. The server first reads the reference, to learn where each requirement holds.
"""

import ast
import re
from collections.abc import Collection, Iterable, Sequence

from grader.sandbox.guest import joined_source
from grader.sandbox.guest.call_graph import CallGraph, Definition, is_recursive, reached
from grader.sandbox.guest.flattening import flattened
from grader.sandbox.guest.forbidden import Forbidden
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.vocabulary import KEYWORDS, LEFT_OUT, OPERATORS

RECURSION = "recursion"
_SYNTAX = KEYWORDS | OPERATORS
# The words that `requires` accepts.
REQUIREMENTS = frozenset({RECURSION, *_SYNTAX})
# The name that stands for the top level, in an exercise whose cases run the whole program.
_WHOLE_PROGRAM = ""

# A requirement, and the names of which one at least must meet it.
Demand = tuple[str, tuple[str, ...]]


def demands(requires: Sequence[str], reference: str, users: Iterable[str]) -> tuple[Demand, ...]:
    """Decide where each requirement must be met. `users` are the sources that use the program, such as its cases.

    Each function or method that they name must meet a requirement, if the reference's own does. One that meets it
    only by calling another of them is free. If that singles out none, any of them will do.
    """
    if not requires:
        return ()
    try:
        graph = CallGraph(flattened(ast.parse(reference), joined_source.split(reference)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Running the reference will report it.
        return ()
    words = {word for source in users for word in re.findall(r"\w+", source)}
    names = sorted(word for word in words if graph.named(word) and not word.startswith("__"))
    if "run_program" in words or not names:
        names.append(_WHOLE_PROGRAM)
    named_definitions = {definition for name in names for definition in graph.named(name)}

    found: list[Demand] = []
    for requirement in requires:
        if requirement not in REQUIREMENTS:  # `check` reports it.
            continue
        bound_names = [
            name
            for name in names
            if _meets(requirement, reached(graph.named(name), surely=True, avoiding=named_definitions), surely=True)
        ]
        found += [(requirement, (name,)) for name in bound_names] or [(requirement, tuple(names))]
    return tuple(found)


def unmet(tree: ast.Module, demands: Sequence[Demand], files: Sequence[SourceFile]) -> list[Forbidden]:
    """Return a breach for each demand that a program does not meet, with the line of the definition at fault."""
    if not demands:
        return []
    graph = CallGraph(flattened(tree, files))
    breaches = []
    for requirement, names in demands:
        starts = [definition for name in names for definition in graph.named(name)]
        used = reached(starts, surely=False)
        # What is still to be written fails its cases anyway, and with a more helpful message.
        if not starts or any(map(_is_unwritten, starts)) or any(map(_is_left_out, used)):
            continue
        if not _meets(requirement, used, surely=False):
            line = getattr(starts[0].node, "lineno", None) if len(names) == 1 else None
            breaches.append(Forbidden("requires", requirement, line))
    return breaches


def _meets(requirement: str, definitions: Collection[Definition], *, surely: bool) -> bool:
    if requirement == RECURSION:
        return any(is_recursive(definition, surely=surely) for definition in definitions)
    kinds = _SYNTAX[requirement]
    return any(
        isinstance(node, kinds)
        for definition in definitions
        for node in (definition.node, definition.parent and definition.parent.node, *definition.code)
    )


def _is_unwritten(definition: Definition) -> bool:
    """Say whether a function or a program holds only docstrings, `...`, `pass` and `raise`, as a starter does."""
    if not isinstance(definition.node, ast.FunctionDef | ast.Module):
        return False
    return all(
        isinstance(statement, ast.Pass | ast.Raise)
        or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for statement in definition.node.body
    )


def _is_left_out(definition: Definition) -> bool:
    """Say whether a definition is the stub that replaces one with a syntax error."""
    return any(isinstance(node, ast.Name) and node.id == LEFT_OUT for node in definition.code)
