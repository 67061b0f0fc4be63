"""Names as people type them."""

import difflib
import re
import unicodedata

from anyascii import anyascii

from grader.classroom.errors import RefusedError
from grader.i18n import say

MAX_NAME = 80
# Two words that are this alike may be one word, mistyped.
_ALIKE_RATIO = 0.75


def tidy(typed: str) -> str:
    """Put a text on one line, with single spaces and nothing invisible."""
    composed = unicodedata.normalize("NFC", typed)
    visible = (letter for letter in composed if letter.isspace() or not unicodedata.category(letter).startswith("C"))
    return " ".join("".join(visible).split())


def clean(typed: str, *, required: bool = True) -> str:
    """Return a typed name, tidied, or refuse it."""
    name = tidy(typed)
    if len(name) > MAX_NAME:
        raise RefusedError(say("A name may have %(most)s characters at most.", most=MAX_NAME))
    if required and not fold(name):
        raise RefusedError(say("Type a name."))
    return name


def fold(text: str) -> str:
    """Turn `Léa  MARTIN` into `lea.martin`, for logins, matching and sorting."""
    return ".".join(re.findall("[a-z0-9]+", anyascii(text).lower()))


def key(name: str) -> str:
    """Return a text that is the same for `Léa MARTIN` and `Martin Lea`."""
    return ".".join(sorted(fold(name).split(".")))


def are_alike(one_key: str, other_key: str) -> bool:
    """Say whether two names, given as keys, may be one person's: mistyped, shortened, or with a word left out."""
    fewer_words, more_words = sorted((one_key.split("."), other_key.split(".")), key=len)
    if sorted("".join(fewer_words)) == sorted("".join(more_words)):  # Only the spaces or the order of letters differ.
        return True
    has_common_word = not set(fewer_words).isdisjoint(more_words)
    return has_common_word and all(any(_is_like(word, other) for other in more_words) for word in fewer_words)


def _is_like(word: str, other: str) -> bool:
    if word.isdecimal() or other.isdecimal():
        return word == other
    is_shortened = word.startswith(other) or other.startswith(word)
    return is_shortened or difflib.SequenceMatcher(None, word, other).ratio() >= _ALIKE_RATIO


def require_typed(typed: str, name: str) -> None:
    """Refuse an erasure unless the teacher has typed the name of what it erases."""
    if key(typed) != key(name):
        raise RefusedError(say("To erase, type the name as it is shown. Nothing was erased."))
