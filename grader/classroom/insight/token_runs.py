"""Reduces a program to its runs of tokens, in which names, strings, comments and spacing make no difference."""

import functools
import keyword
from collections import defaultdict

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String, is_token_subtype

from grader.exercise.paper import Paper
from grader.grading.source import looks_like_sql
from grader.sandbox.guest.sql import tokens as sql_tokens

RUN_LENGTH = 8
_SHORT_KEYWORDS = {"AS", "BY", "ID", "IN", "IS", "ON", "OR"}


def tokens(code: str) -> list[tuple[str, int]]:
    """Return each token with its line."""
    if looks_like_sql(code):
        return _sql_tokens(code)
    program: list[tuple[str, int]] = []
    line = 1
    for _offset, kind, text in PythonLexer().get_tokens_unprocessed(code):
        last = program[-1][0] if program else ""
        is_string = is_token_subtype(kind, String)
        if is_string and kind is not String.Doc and last != '"':
            program.append(('"', line))
        elif text.strip() and not is_token_subtype(kind, Comment) and not is_string:
            is_chosen_name = is_token_subtype(kind, Name) and last != "." and not keyword.iskeyword(text)
            program.append(("name" if is_chosen_name else text, line))
        line += text.count("\n")
    return program


def _sql_tokens(code: str) -> list[tuple[str, int]]:
    """In SQL, the names of tables and columns are not chosen, so they count. An alias is mostly a letter or two."""
    program: list[tuple[str, int]] = []
    line, offset = 1, 0
    for token in sql_tokens.tokens(code):
        line += code.count("\n", offset, token.offset)
        offset = token.offset
        follows_as = bool(program) and program[-1][0] == "AS"
        is_short = len(token.text) <= 2 and token.key not in _SHORT_KEYWORDS
        is_alias = token.kind == "word" and token.key != "SELECT" and (follows_as or is_short)
        program.append(("name" if is_alias else token.name.upper(), line))
    return program


def with_lines(code: str) -> dict[int, set[int]]:
    """Return the lines of each run in a packed paper's files. They are numbered on from one file to the next.

    A run is known by its hash, which takes far less memory.
    """
    lines_by_run: dict[int, set[int]] = defaultdict(set)
    lines_before = 0
    for text in Paper.unpacked(code).files.values():
        program = [(token, lines_before + line) for token, line in tokens(text)]
        for start in range(len(program) - RUN_LENGTH + 1):
            run, lines = zip(*program[start : start + RUN_LENGTH], strict=True)
            lines_by_run[hash(run)].update(lines)
        lines_before += text.count("\n") + 1
    return lines_by_run


@functools.lru_cache(500)
def of(code: str) -> frozenset[int]:
    """Return the runs of a program that is asked about again and again, such as a reference."""
    return frozenset(with_lines(code))
