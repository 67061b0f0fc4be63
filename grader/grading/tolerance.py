"""Decides when two numbers count as the same."""

import cmath
import math
from fractions import Fraction
from typing import Any

RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12

NUMBERS = (int, float, complex, Fraction)
_INEXACT_NUMBERS = (float, complex)
# From here on, a float no longer tells an integer from the next one.
_FIRST_INEXACT_INTEGER = 2**53
# Rounding may stretch a teacher's tolerance by this share of it, at most.
_MAX_STRETCH = 1e-6


def are_close(got: Any, expected: Any, within: float | None = None) -> bool:
    """Tell whether two numbers count as the same. `within` is an absolute tolerance that replaces the usual one."""
    if got == expected:
        return True
    try:
        if within is not None:
            return _are_within(got, expected, within) or _are_both_nan(got, expected)
        if not isinstance(got, _INEXACT_NUMBERS) and not isinstance(expected, _INEXACT_NUMBERS):
            return False
        if isinstance(expected, int):  # A float must not pass for a large integer that it only approaches.
            return bool(abs(got - expected) <= RELATIVE_TOLERANCE and abs(expected) < _FIRST_INEXACT_INTEGER)
        is_close = cmath.isclose(got, expected, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
        return is_close or _are_both_nan(got, expected)
    except OverflowError:
        return False


def _are_within(got: Any, expected: Any, within: float) -> bool:
    if isinstance(got, bool) or isinstance(expected, bool):  # No tolerance makes `True` pass for `False`.
        return False
    distance = abs(got - expected)
    if distance <= within:
        return True
    # 1.1 is within 0.1 of 1, although `1.1 - 1` is 0.10000000000000009.
    rounding = 2 * math.ulp(abs(expected) + within)
    return bool(distance <= within + min(rounding, within * _MAX_STRETCH))


def _are_both_nan(got: Any, expected: Any) -> bool:
    return cmath.isnan(got) and cmath.isnan(expected)
