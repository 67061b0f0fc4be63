"""Reads a program's source from a file, checks its length, and repairs what pasting does to it."""

import re
from importlib.util import decode_source
from typing import IO

from grader.exercise import paper_files
from grader.grading.report import Explanation
from grader.i18n import GraderError, Text, say
from grader.sandbox.guest.sql import tokens as sql_tokens
from grader.sandbox.values import printable

MAX_SOURCE = paper_files.MAX_LENGTH

_BYTE_ORDER_MARK = "\ufeff"
_ODD_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_ZERO_WIDTH = "\u200b\u2060\ufeff"
# A comment, a string, or one odd character outside them.
# Closing quotes are optional, so that an unfinished string is scanned once.
_TOKEN = re.compile(
    r"""\#[^\n]*
      | (?P<triple>'''|\"\"\")(?:\\.|(?!(?P=triple)).)*+(?P=triple)?
      | (?P<quote>['"])(?:\\.|(?!(?P=quote))[^\n])*+(?P=quote)?
    """
    f"| (?P<space>[{_ODD_SPACES}]) | (?P<zero_width>[{_ZERO_WIDTH}])",
    re.VERBOSE | re.DOTALL,
)
_ODD_CHARACTER = f"(?P<space>[{_ODD_SPACES}])|(?P<zero_width>[{_ZERO_WIDTH}])"
# These are compiled on first use.
_SQL_TOKEN = f"(?s){sql_tokens.COMMENT}|{sql_tokens.TEXT}|{sql_tokens.QUOTED_NAME}|{_ODD_CHARACTER}"
_SQL_START = (
    r"(?i)\s*+(?:--|/\*|select\s++[^=.]|insert\s++(?:into|or)\b|delete\s++from\b|update\s++\S++\s++set\b"
    r"|(?:create|drop|alter)\s++[a-z]|with\s++(?:recursive\s|\w++\s*+(?:\([\w\s,]*+\))?\s*+as\s*+\()"
    r"|begin\s*+(?:;|transaction)|pragma\s++\w)"
)


def looks_like_sql(code: str) -> bool:
    """Say whether a text starts as SQL does, and as no Python program does. It serves where no exercise is at hand."""
    return re.match(_SQL_START, code.removeprefix(_BYTE_ORDER_MARK)) is not None


def _not_text(suffix: str) -> GraderError:
    if suffix == ".sql":
        return GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.sql` file."))
    return GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file."))


def decode(data: bytes, suffix: str = ".py") -> str:
    """Return the text of an answer's file, read as Python itself reads a program."""
    try:
        return decode_source(data)
    except (SyntaxError, ValueError, LookupError) as error:
        raise _not_text(suffix) from error


def uploaded(stream: IO[bytes], suffix: str = ".py") -> str:
    """Return the text of an uploaded program. Raises GraderError if it is not text, or is too long."""
    code = decode(stream.read(), suffix)
    if "\0" in code:
        raise _not_text(suffix)
    if is_too_long(code):
        raise GraderError(too_long().text)
    return printable(code)


def is_too_long(source: str) -> bool:
    """Say whether a program is refused for its length alone."""
    return len(source) > MAX_SOURCE


def too_long() -> Explanation:
    """Return what a student is told about a program that is too long."""
    return Explanation("too_long", say("A program may have %(most)s characters at most.", most=MAX_SOURCE))


def line_of_file(line: int, file: str) -> Text:
    """Return what follows the word "line" in a sentence on a program that has several files."""
    return say("%(line)s of `%(file)s`", line=line, file=file)


def repair(source: str, *, is_sql: bool = False, file: str = "") -> tuple[str, tuple[Explanation, ...]]:
    """Return the source with plain line ends and spaces, and a note for the student if it had odd spaces.

    Line numbers stay the same, and so do the spaces in strings and comments. The note names `file`, if given.
    """
    source = source.removeprefix(_BYTE_ORDER_MARK)
    source = printable(re.sub(r"\r\n?", "\n", source))
    if source.isascii():
        return source, ()
    if is_sql:
        source = sql_tokens.with_composed_accents(source)
    repaired_offsets = []

    def repair_token(token: re.Match[str]) -> str:
        if token["space"] or token["zero_width"]:
            repaired_offsets.append(token.start())
            return " " if token["space"] else ""
        return token[0]

    repaired = re.sub(_SQL_TOKEN if is_sql else _TOKEN, repair_token, source)
    if not repaired_offsets:
        return source, ()
    line = source.count("\n", 0, repaired_offsets[0]) + 1
    note = say(
        "Non-breaking or invisible spaces, first on line %(line)s, were read as ordinary ones. "
        "They come from pasting, and Python itself would refuse them.",
        line=line_of_file(line, file) if file else line,
    )
    if is_sql:
        note = say(
            "Non-breaking or invisible spaces, first on line %(line)s, were read as ordinary ones. "
            "They come from pasting, and SQLite itself would take them for letters.",
            line=line,
        )
    return repaired, (Explanation("odd_spaces", note, line),)
