"""Says whether an exercise is fit for a mark. With shown cases alone it is not: a student can hard-code them."""

import ast
from collections.abc import Mapping

from grader.authoring import pycode
from grader.exercise.model import Exercise, imported_names
from grader.i18n import Text, say

_HIDING_WORDS = {"hide", "hide_tests"}
_SHOWING_WORDS = {"show", "show_tests"}
_ASKING_WORDS = {"ask_choice", "ask_value", "ask_tests", "ask_text", "checkpoint"}


def _uses_one_of(words: set[str], source: str) -> bool:
    if not any(word in source for word in words):
        return False
    nodes = list(ast.walk(pycode.tree_of(source)))
    aliases = {node.asname for node in nodes if isinstance(node, ast.alias) and node.name in words}
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return "grader" in imported_names(source) and bool(names & (words | aliases) or attributes & words)


def _declaring_sources(files: Mapping[str, bytes]) -> list[str]:
    """Return the source of `cases.py`, and of each module of the exercise that it imports."""
    names = ["cases.py"]
    sources = []
    for name in names:
        sources.append(files.get(name, b"").decode("utf-8-sig", "replace"))
        names += sorted(({f"{module}.py" for module in imported_names(sources[-1])} & files.keys()) - set(names))
    return sources


def has_hidden_cases(files: Mapping[str, bytes]) -> bool:
    """Say whether an exercise keeps from students what earns its points. Nothing is run.

    It does if it has hidden cases, or questions and no case at all. A question does not make up for shown cases.
    """
    sources = _declaring_sources(files)

    def uses(words: set[str]) -> bool:
        return any(_uses_one_of(words, source) for source in sources)

    return uses(_HIDING_WORDS) or (uses(_ASKING_WORDS) and not uses(_SHOWING_WORDS))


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
