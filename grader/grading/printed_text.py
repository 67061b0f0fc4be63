"""Compares what a program printed with what the reference printed."""

import math
import re

from grader.grading.tolerance import are_close

# A number with this many significant digits shows the rounding errors of the float that it was printed from.
MIN_ROUNDED_DIGITS = 12
# A longer integer is compared as text only: reading one takes quadratic time.
_MAX_INTEGER_LENGTH = 600
_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")


def tidy_output(printed: str) -> str:
    """Remove the spaces at the end of each line and the blank lines at the end, which nobody can see."""
    return "\n".join(line.rstrip() for line in printed.rstrip().split("\n"))


def same_output(got: str, expected: str, *, within: float | None = None) -> bool:
    """Tell whether two printed texts are the same, but for unseen spaces and the rounding errors of floats.

    `within` is an absolute tolerance, which then applies to every number.
    """
    return got == expected or with_expected_numbers(got, expected, within=within) == tidy_output(expected)


def with_expected_numbers(got: str, expected: str, *, within: float | None = None) -> str:
    """Tidy the text `got`, and write its numbers as `expected` does, up to the first real difference.

    Feedback that starts from this text does not point at a number that was accepted.
    """
    got, expected = tidy_output(got), tidy_output(expected)
    if got == expected:
        return got
    # The pieces are in turn a text and a number.
    pieces = _NUMBER.split(got)
    expected_pieces = _NUMBER.split(expected)
    for index, (piece, expected_piece) in enumerate(zip(pieces, expected_pieces, strict=False)):
        if piece == expected_piece:
            continue
        is_number = index % 2 == 1
        if not is_number or not _numbers_match(piece, expected_piece, within):
            break
        pieces[index] = expected_piece
    return "".join(pieces)


def _numbers_match(got: str, expected: str, within: float | None) -> bool:
    """Tell whether two numbers that are written differently count as the same."""
    got_number, expected_number = _read(got), _read(expected)
    if got_number is None or expected_number is None:
        return False
    if within is None:
        if isinstance(got_number, int) and isinstance(expected_number, int):  # An integer has no rounding error.
            return False
        if max(_significant_digits(got), _significant_digits(expected)) < MIN_ROUNDED_DIGITS:
            return False
    return are_close(got_number, expected_number, within)


def _read(number: str) -> int | float | None:
    """Return the value of a printed number, or None if it is too large to be compared by value."""
    if number.lstrip("-").isdigit():
        return int(number) if len(number) <= _MAX_INTEGER_LENGTH else None
    value = float(number)
    return value if math.isfinite(value) else None


def _significant_digits(number: str) -> int:
    mantissa = number.lower().partition("e")[0]
    return len(mantissa.replace(".", "").lstrip("-0"))
