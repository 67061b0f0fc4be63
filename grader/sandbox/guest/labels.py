"""Writes a case as a student reads it, and could paste it into their own program."""

import ast
from typing import Any

from grader.sandbox import values

_MAX_VALUE = 2000
_MAX_VALUE_IN_PLACE = 60
_MAX_COMMENT_LINES = 30
_MAX_COMMENT_WIDTH = 200


def label(code: str, given: dict[str, Any], options: dict[str, Any]) -> str:
    """Return the label of the case `code`, whose variables are `given`."""
    return _comments(options) + _with_values(code, given)


def _comments(options: dict[str, Any]) -> str:
    """Return the typed lines and the files of a case, as comments to stand above its call."""
    lines = []
    if options.get("stdin"):
        typed = ", ".join(repr(line) for line in options["stdin"].splitlines())
        lines.append(f"input() → {typed}")
    for name, content in options.get("files", ()):
        lines.append(f"{name}:")
        lines += [f"  {line}" for line in content.splitlines()]
    if len(lines) > _MAX_COMMENT_LINES:
        lines = [*lines[:_MAX_COMMENT_LINES], "…"]
    return "".join(f"# {line[:_MAX_COMMENT_WIDTH]}\n" for line in lines)


def _with_values(code: str, given: dict[str, Any]) -> str:
    """Write short arguments in place, as in `f(3)`, and assign the other variables on lines above."""
    nodes = list(ast.walk(ast.parse(code)))
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id in given]
    rebound = {use.id for use in uses if not isinstance(use.ctx, ast.Load)}
    rebound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    arguments = {argument for node in nodes if isinstance(node, ast.Call) for argument in node.args}

    in_place = {}
    assignments = []
    for name, value in given.items():
        text = values.display(value, _MAX_VALUE)
        own_uses = [use for use in uses if use.id == name]
        is_only_an_argument = name not in rebound and arguments.issuperset(own_uses)
        # A list written in two places would be two lists.
        can_be_copied = value is None or isinstance(value, int | float | str) or len(own_uses) == 1
        if is_only_an_argument and can_be_copied and len(text) <= _MAX_VALUE_IN_PLACE:
            in_place[name] = text
        elif own_uses:
            assignments.append(f"{name} = {text}")
    return "\n".join([*assignments, _replace_names(code, uses, in_place)])


def _replace_names(code: str, uses: list[ast.Name], texts: dict[str, str]) -> str:
    # A syntax tree counts columns in bytes. Going from the right keeps the columns of the others true.
    lines = [line.encode() for line in code.split("\n")]
    for use in sorted(uses, key=lambda use: use.col_offset, reverse=True):
        if use.id in texts:
            line = lines[use.lineno - 1]
            lines[use.lineno - 1] = line[: use.col_offset] + texts[use.id].encode() + line[use.end_col_offset :]
    return b"\n".join(lines).decode()
