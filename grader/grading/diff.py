"""A line and character diff of two texts, around their first difference, with whitespace made visible."""

import difflib
import unicodedata

from grader.grading.report import DiffLine
from grader.sandbox.values import printable

MAX_LINES = 30
MAX_COLUMNS = 160
_CONTEXT = 3
_VISIBLE = {" ": "·", "\t": "→", "\n": "↵"}


def first_difference(got: str, expected: str) -> tuple[int, int]:
    """Line and column, from 1."""
    pairs = enumerate(zip(got, expected, strict=False))
    same = got[: next((index for index, (one, other) in pairs if one != other), len(expected))]
    return same.count("\n") + 1, len(same) - same.rfind("\n")


def _visible(text: str) -> str:
    def show(character: str) -> str:
        is_blank = unicodedata.category(character)[0] in "CZ"
        return _VISIBLE.get(character) or (ascii(character)[1:-1] if is_blank else character)

    return printable("".join(map(show, text)))


def _window(text: str, first_line: int, first_column: int) -> list[str]:
    *ended, last = text.split("\n")
    lines = [*(line + "\n" for line in ended), *filter(None, [last])][first_line : first_line + MAX_LINES]
    return [
        ("…" if first_column else "")
        + line[first_column : first_column + MAX_COLUMNS]
        + ("…" if len(line) > first_column + MAX_COLUMNS else "")
        for line in lines
    ]


def _pieces(line: str, other: str) -> tuple[str, ...]:
    if len(line) == len(other):  # In a drawing, a character is compared with the one in its column.
        changed = [ours != theirs for ours, theirs in zip(line, other, strict=True)]
    else:
        changed = [True] * len(line)
        for start, _, size in difflib.SequenceMatcher(None, line, other, False).get_matching_blocks():
            changed[start : start + size] = [False] * size
    pieces = [""]
    for character, is_changed in zip(line, changed, strict=True):
        if is_changed == (len(pieces) % 2 == 1):
            pieces.append("")
        pieces[-1] += character
    return tuple(map(_visible, pieces))


def diff(got: str, expected: str) -> tuple[DiffLine, ...]:
    line, column = first_difference(got, expected)
    top, left = max(0, line - 1 - _CONTEXT), max(0, column - MAX_COLUMNS // 2) if column > MAX_COLUMNS else 0
    ours, theirs = _window(got, top, left), _window(expected, top, left)
    lines = []
    for change, t1, t2, o1, o2 in difflib.SequenceMatcher(None, theirs, ours, False).get_opcodes():
        for offset in range(max(t2 - t1, o2 - o1)):
            their_line = theirs[t1 + offset] if t1 + offset < t2 else ""
            our_line = ours[o1 + offset] if o1 + offset < o2 else ""
            if change == "equal":
                lines.append(DiffLine("both", top + t1 + offset + 1, (_visible(their_line),)))
                continue
            if their_line:
                lines.append(DiffLine("expected", top + t1 + offset + 1, _pieces(their_line, our_line)))
            if our_line:
                lines.append(DiffLine("got", top + o1 + offset + 1, _pieces(our_line, their_line)))
    return tuple(lines)
