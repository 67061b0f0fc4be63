"""Says whether an exercise is fit for a mark. With shown cases alone it is not: a student can hard-code them."""

import ast
from collections.abc import Mapping

from grader.authoring import pycode
from grader.exercise.model import Exercise, imported_names
from grader.i18n import Text, say

_HIDING_WORDS = {"hide", "hide_tests"}


def _uses_a_hiding_word(source: str) -> bool:
    nodes = list(ast.walk(pycode.tree_of(source)))
    aliases = {node.asname for node in nodes if isinstance(node, ast.alias) and node.name in _HIDING_WORDS}
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return "grader" in imported_names(source) and bool(names & (_HIDING_WORDS | aliases) or attributes & _HIDING_WORDS)


def has_hidden_cases(files: Mapping[str, bytes]) -> bool:
    """Say whether an exercise's `cases.py`, or a module that it imports, declares hidden cases. Nothing is run."""
    names = ["cases.py"]
    for name in names:
        source = files.get(name, b"").decode("utf-8-sig", "replace")
        if "hide" in source and _uses_a_hiding_word(source):
            return True
        names += sorted(({f"{module}.py" for module in imported_names(source)} & files.keys()) - set(names))
    return False


def warnings(exercise: Exercise) -> list[Text]:
    """Return what the report of an import must say about giving a mark on this exercise."""
    if has_hidden_cases(exercise.files):
        return []
    return [
        say(
            "It is not fit for a mark: all its cases are shown, so a student can hard-code them. Add hidden cases, "
            "and list under `bans` whatever the statement forbids in words."
        )
    ]
