"""Reads a program's source from a file, checks its length, and repairs what pasting does to it."""

import re
from importlib.util import decode_source
from typing import IO

from grader.grading.report import Explanation
from grader.i18n import GraderError, say
from grader.sandbox.values import printable

MAX_SOURCE = 64 * 1024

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


def decode(data: bytes) -> str:
    """Return the text of a `.py` file, read as Python itself reads it."""
    try:
        return decode_source(data)
    except (SyntaxError, ValueError, LookupError) as error:
        raise GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file.")) from error


def uploaded(stream: IO[bytes]) -> str:
    """Return the text of an uploaded program. Raises GraderError if it is not text, or is too long."""
    code = decode(stream.read())
    if "\0" in code:
        raise GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file."))
    if is_too_long(code):
        raise GraderError(too_long().text)
    return printable(code)


def is_too_long(source: str) -> bool:
    """Say whether a program is refused for its length alone."""
    return len(source) > MAX_SOURCE


def too_long() -> Explanation:
    """Return what a student is told about a program that is too long."""
    return Explanation("too_long", say("A program may have %(most)s characters at most.", most=MAX_SOURCE))


def repair(source: str) -> tuple[str, tuple[Explanation, ...]]:
    """Return the source with plain line ends and spaces, and a note for the student if it had odd spaces.

    Line numbers stay the same, and so do the spaces in strings and comments.
    """
    source = source.removeprefix(_BYTE_ORDER_MARK)
    source = printable(re.sub(r"\r\n?", "\n", source))
    if source.isascii():
        return source, ()
    repaired_offsets = []

    def repair_token(token: re.Match[str]) -> str:
        if token["space"] or token["zero_width"]:
            repaired_offsets.append(token.start())
            return " " if token["space"] else ""
        return token[0]

    repaired = _TOKEN.sub(repair_token, source)
    if not repaired_offsets:
        return source, ()
    line = source.count("\n", 0, repaired_offsets[0]) + 1
    note = say(
        "Non-breaking or invisible spaces, first on line %(line)s, were read as ordinary ones. "
        "They come from pasting, and Python itself would refuse them.",
        line=line,
    )
    return repaired, (Explanation("odd_spaces", note, line),)
