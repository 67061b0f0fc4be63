"""Names as people type them."""

import re
import unicodedata

from anyascii import anyascii

from grader.classroom.errors import RefusedError
from grader.i18n import say

MAX_NAME = 80


def tidy(typed: str) -> str:
    """On one line, with single spaces and nothing invisible."""
    visible = (c for c in unicodedata.normalize("NFC", typed) if c.isspace() or unicodedata.category(c)[0] != "C")
    return " ".join("".join(visible).split())


def clean(typed: str, *, required: bool = True) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME:
        raise RefusedError(say("A name may have %(most)s characters at most.", most=MAX_NAME))
    if required and not fold(name):
        raise RefusedError(say("Type a name."))
    return name


def fold(text: str) -> str:
    """`Léa  MARTIN` is `lea.martin`: for logins, matching and sorting."""
    return ".".join(re.findall("[a-z0-9]+", anyascii(text).lower()))


def key(name: str) -> str:
    """The same for `Léa MARTIN` and `Martin Lea`."""
    return ".".join(sorted(fold(name).split(".")))
