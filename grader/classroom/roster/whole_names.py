"""Splits a whole name into a last name and a first name."""

import re
from dataclasses import dataclass

_PARTICLES = set("al ben da de del des di dos du el la le saint van von".split())


@dataclass(frozen=True)
class Name:
    """A name in two parts. `is_guess` says that the teacher should check where it was cut."""

    last: str
    first: str
    is_guess: bool = False


def is_in_capitals(text: str) -> bool:
    """Tell whether the text is written as lists write last names. `d'ARGENT` and `McLEOD` are; `J.` is not."""
    is_initial = re.fullmatch(r"\w\.", text)
    return not is_initial and re.sub("^(d['’]|Mc|Mac)", "", text).isupper()


def shows_its_order(whole_name: str) -> bool:
    """Tell whether a comma or capitals show which part is the last name."""
    return _split_as_shown(whole_name) is not None


def starts_with_last_name(whole_name: str) -> bool:
    """Tell whether a comma or capitals show that the last name comes first."""
    name = _split_as_shown(whole_name)
    return name is not None and whole_name.startswith(name.last)


def split(whole_name: str, *, last_comes_first: bool) -> Name:
    """Split the name as it shows, or else in the given order. A single word is a first name."""
    shown = _split_as_shown(whole_name)
    if shown:
        return shown
    words = whole_name.split()
    if len(words) < 2:
        return Name("", whole_name)
    if not last_comes_first:
        return Name(" ".join(words[1:]), words[0], is_guess=len(words) > 2)
    cut = 1
    while cut < len(words) - 1 and words[cut - 1].lower() in _PARTICLES:
        cut += 1
    return Name(" ".join(words[:cut]), " ".join(words[cut:]), is_guess=cut < len(words) - 1)


def _split_as_shown(whole_name: str) -> Name | None:
    """Split the name at its comma, or where its capitals start or end, if it has either."""
    if "," in whole_name:
        last, _, first = whole_name.partition(",")
        return Name(last.strip(), first.strip())
    words = whole_name.split()
    in_capitals = [index for index, word in enumerate(words) if is_in_capitals(word)]
    if not in_capitals:
        return None
    start = in_capitals[0]
    end = in_capitals[-1] + 1
    while start > 0 and words[start - 1] in _PARTICLES:
        start -= 1
    if start > 0:
        return Name(" ".join(words[start:]), " ".join(words[:start]))
    if end < len(words):
        return Name(" ".join(words[:end]), " ".join(words[end:]))
    return None
