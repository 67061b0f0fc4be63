"""Makes pasted code equal to typed code."""

import re
from importlib.util import decode_source
from typing import IO

from grader.grading.report import Explanation
from grader.i18n import GraderError, say
from grader.sandbox.values import printable

MAX_SOURCE = 64 * 1024

_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_ZERO_WIDTH = "\u200b\u2060\ufeff"
# Closing quotes are optional, so that an unfinished string is scanned once.
_TOKEN = re.compile(
    r"""\#[^\n]*
      | (?P<triple>'''|\"\"\")(?:\\.|(?!(?P=triple)).)*+(?P=triple)?
      | (?P<quote>['"])(?:\\.|(?!(?P=quote))[^\n])*+(?P=quote)?
    """
    f"| (?P<space>[{_SPACES}]) | (?P<nothing>[{_ZERO_WIDTH}])",
    re.VERBOSE | re.DOTALL,
)


def decode(data: bytes) -> str:
    """A `.py` file's text, read as Python itself reads it."""
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError) as error:
        raise GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file.")) from error
    return text


def uploaded(stream: IO[bytes]) -> str:
    code = decode(stream.read())
    if "\0" in code:
        raise GraderError(say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file."))
    if is_too_long(code):
        raise GraderError(too_long().text)
    return printable(code)


def is_too_long(source: str) -> bool:
    return len(source) > MAX_SOURCE


def too_long() -> Explanation:
    return Explanation("too_long", say("A program may have %(most)s characters at most.", most=MAX_SOURCE))


def repair(source: str) -> tuple[str, tuple[Explanation, ...]]:
    """Line numbers, strings and comments stay as they are."""
    source = printable(re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff")))
    if source.isascii():
        return source, ()
    places = []

    def replace(token: re.Match[str]) -> str:
        if token["space"] or token["nothing"]:
            places.append(token.start())
            return " " if token["space"] else ""
        return token[0]

    repaired = _TOKEN.sub(replace, source)
    if not places:
        return source, ()
    line = source.count("\n", 0, places[0]) + 1
    note = say(
        "Non-breaking or invisible spaces, first on line %(line)s, were read as ordinary ones. "
        "They come from pasting, and Python itself would refuse them.",
        line=line,
    )
    return repaired, (Explanation("odd_spaces", note, line),)
