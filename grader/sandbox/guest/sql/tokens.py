"""Cuts SQL into tokens as SQLite does, in linear time. The server uses it too, so it loads no SQLite."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Each closing sign is optional, so that an unfinished comment or text is scanned once.
COMMENT = r"--[^\n]*|/\*.*?(?:\*/|\Z)"
TEXT = r"'(?:[^']|'')*+'?"
QUOTED_NAME = r'"(?:[^"]|"")*+"?|`(?:[^`]|``)*+`?|\[[^\]]*+\]?'
# For SQLite, every character outside ASCII is a letter.
_LETTER = r"A-Za-z_\x80-\U0010ffff"
# It is compiled on first use.
_TOKEN = (
    rf"(?s)(?P<comment>{COMMENT})|(?P<text>{TEXT})|(?P<quoted>{QUOTED_NAME})"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?\w*)"
    rf"|(?P<word>[{_LETTER}][{_LETTER}0-9$]*)"
    r"|(?P<sign><>|<=|>=|!=|==|\|\||[^ \t\n\r\f])"
)


class Token(NamedTuple):
    """`kind` is `word`, `quoted`, `text`, `number` or `sign`."""

    kind: str
    text: str
    offset: int
    # How many brackets are open around it.
    depth: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def key(self) -> str:
        """What to compare with a keyword in capitals, or with a sign. A text keeps its quotes, and so equals none."""
        return self.text.upper()

    @property
    def name(self) -> str:
        """The table or column that it would name."""
        return self.text[1:-1] if self.kind == "quoted" else self.text


def tokens(sql: str) -> Iterator[Token]:
    """Yield all but the comments."""
    depth = 0
    for match in re.finditer(_TOKEN, sql):
        if match.lastgroup == "comment":
            continue
        text = match[0]
        if text == ")":
            depth -= 1
        yield Token(str(match.lastgroup), text, match.start(), depth)
        if text == "(":
            depth += 1


def with_composed_accents(sql: str) -> str:
    """Write `é` as one character. Text from a Mac or a PDF may have two, which look the same and equal nothing."""
    # Normalising a long run of accents would take quadratic time.
    return re.sub(r"\w[\u0300-\u036f]{1,3}", lambda letter: unicodedata.normalize("NFC", letter[0]), sql)


def without_comments(sql: str) -> str:
    """Remove the comments. Lines keep their numbers."""
    return re.sub(_TOKEN, lambda match: "\n" * match[0].count("\n") if match["comment"] else match[0], sql)


def index_of(words: Sequence[str], among: Sequence[Token], depth: int | None = None) -> int | None:
    """Return where these keywords or signs first follow each other, at any depth unless one is given."""
    keys = [token.key for token in among]
    for index, key in enumerate(keys):
        if key == words[0] and keys[index : index + len(words)] == list(words) and depth in (None, among[index].depth):
            return index
    return None
