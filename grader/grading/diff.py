"""A line and character diff of two texts, around their first difference, with whitespace made visible."""

import difflib
import io
import itertools

from grader.grading.report import DiffLine

MAX_LINES = 30
MAX_COLUMNS = 160
_LINES_BEFORE = 3
# Long texts are compared in blocks of this many characters, which is much quicker than one character at a time.
_BLOCK_LENGTH = 1024
_SYMBOLS = str.maketrans({" ": "·", "\t": "→", "\n": "↵"})


def first_difference(got: str, expected: str) -> tuple[int, int]:
    """Return the line and the column where two texts start to differ. Both count from 1."""
    common_start = got[: _common_length(got, expected)]
    line = common_start.count("\n") + 1
    column = len(common_start) - common_start.rfind("\n")
    return line, column


def _common_length(got: str, expected: str) -> int:
    """Count the characters that two texts share at their start."""
    shortest = min(len(got), len(expected))
    length = 0
    for step in (_BLOCK_LENGTH, 1):
        while length + step <= shortest and got[length : length + step] == expected[length : length + step]:
            length += step
    return length


def diff(got: str, expected: str) -> tuple[DiffLine, ...]:
    """Compare the parts of two texts that surround their first difference, line by line."""
    line, column = first_difference(got, expected)
    top = max(0, line - 1 - _LINES_BEFORE)
    left = column - MAX_COLUMNS // 2 if column > MAX_COLUMNS else 0
    got_lines = _window(got, top, left)
    expected_lines = _window(expected, top, left)
    matcher = difflib.SequenceMatcher(None, expected_lines, got_lines, autojunk=False)
    lines = []
    for change, expected_start, expected_end, got_start, got_end in matcher.get_opcodes():
        pairs = itertools.zip_longest(
            expected_lines[expected_start:expected_end], got_lines[got_start:got_end], fillvalue=""
        )
        for offset, (expected_line, got_line) in enumerate(pairs, start=top + 1):
            if change == "equal":
                lines.append(DiffLine("both", expected_start + offset, (_visible(expected_line),)))
                continue
            if expected_line:
                lines.append(DiffLine("expected", expected_start + offset, _pieces(expected_line, got_line)))
            if got_line:
                lines.append(DiffLine("got", got_start + offset, _pieces(got_line, expected_line)))
    return tuple(lines)


def _window(text: str, top: int, left: int) -> list[str]:
    """Return the lines that are shown, with their line breaks, leaving out `top` lines and `left` columns."""
    lines = io.StringIO(text, newline="\n")
    window = []
    for line in itertools.islice(lines, top, top + MAX_LINES):
        before = "…" if left else ""
        after = "…" if len(line) > left + MAX_COLUMNS else ""
        window.append(before + line[left : left + MAX_COLUMNS] + after)
    return window


def _pieces(line: str, other: str) -> tuple[str, ...]:
    """Cut `line` into pieces that are in turn the same as in `other` and changed, starting with the same."""
    pieces = [""]
    is_in_change = False
    for character, is_changed in zip(line, _changes(line, other), strict=True):
        if is_changed != is_in_change:
            pieces.append("")
            is_in_change = is_changed
        pieces[-1] += character
    return tuple(_visible(piece) for piece in pieces)


def _changes(line: str, other: str) -> list[bool]:
    """Say for each character of `line` whether it differs from `other`."""
    if len(line) == len(other):  # In a drawing, a character is compared with the one in its column.
        return [character != other_character for character, other_character in zip(line, other, strict=True)]
    changes = [True] * len(line)
    for start, _, size in difflib.SequenceMatcher(None, line, other, autojunk=False).get_matching_blocks():
        changes[start : start + size] = [False] * size
    return changes


def _visible(text: str) -> str:
    """Put a symbol or an escape sequence in place of each character that cannot be seen."""
    text = text.translate(_SYMBOLS)
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character).strip("'") for character in text)
