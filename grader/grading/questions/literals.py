"""Reads the Python literal that a student typed. This happens in the server, so nothing is run and all is bounded."""

import ast
import re
import warnings
from typing import Any

from grader.grading.questions.typed_text import with_plain_lines, with_plain_signs
from grader.i18n import GraderError, Text, say

MAX_LITERAL = 4000
FILENAME = "<answer>"
# What Python may raise on reading a text, or on building its literal.
UNREADABLE = (SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError)

_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_NOT_FINITE = re.compile(r"[-+]?(?:nan|inf|infinity)", re.IGNORECASE)
_CONSTANTS = {"true": "True", "vrai": "True", "false": "False", "faux": "False", "none": "None", "null": "None"}
_OPERATIONS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.Call, ast.Subscript, ast.comprehension, ast.IfExp)

# Python warns of a text such as "\d", which has no place in the server's log.
warnings.filterwarnings("ignore", module=FILENAME)


class UnreadableError(GraderError):
    """An answer is no literal. What it says depends on that answer alone, and so tells nothing of the right one."""


def read(typed: str) -> Any:
    """Return the value of a literal, or raise UnreadableError. `nan` and `inf` are read as floats."""
    as_typed = with_plain_lines(typed).strip()
    if len(as_typed) > MAX_LITERAL:
        raise UnreadableError(say("This answer may have %(most)s characters at most.", most=MAX_LITERAL))
    plain = with_plain_signs(as_typed).strip()
    if plain.isascii() and _NOT_FINITE.fullmatch(plain):
        return float(plain)
    # A typographic quote may be part of a string, so the text is first tried as it is.
    for text in (as_typed, plain):
        try:
            return ast.literal_eval(ast.parse(text, FILENAME, "eval"))
        except UNREADABLE:
            continue
    raise UnreadableError(comma_advice(typed) or _why_unreadable(plain))


def comma_advice(typed: str) -> Text | None:
    """Warn of an answer such as `2,5`, which is a number in French and a pair in Python."""
    text = with_plain_signs(typed[:MAX_LITERAL]).strip()
    if not _DECIMAL_COMMA.fullmatch(text):
        return None
    return say(
        "Python writes a decimal number with a point, as in `%(number)s`, and a tuple in brackets, as in `(%(pair)s)`.",
        number=text.replace(",", "."),
        pair=text.replace(",", ", "),
    )


def with_plain_strings(value: Any) -> Any:
    """Return a literal's value, with plain signs in each of its strings."""
    if isinstance(value, str):
        return with_plain_signs(value)
    if isinstance(value, dict):
        return {with_plain_strings(key): with_plain_strings(member) for key, member in value.items()}
    if isinstance(value, list | tuple | set):
        return type(value)(map(with_plain_strings, value))
    return value


def _why_unreadable(text: str) -> Text:
    if constant := _CONSTANTS.get(text.lower()):
        return say("Python writes this value `%(constant)s`, and a text between quotes.", constant=constant)
    try:
        nodes = list(ast.walk(ast.parse(text, FILENAME, "eval")))
    except UNREADABLE:
        nodes = []
    has_bare_word = any(isinstance(node, ast.Name) for node in nodes) or (not nodes and text[:1].isalpha())
    if any(isinstance(node, _OPERATIONS) for node in nodes):
        return say("Give the value itself, with no calculation or call. A text goes between quotes.")
    if has_bare_word:
        return say('Give the value alone. A text goes between quotes, as in `"abc"`.')
    return say('Python cannot read this answer. Write a value as in a program: `12`, `2.5`, `"abc"`, `[1, 2]`…')
