"""Compares plain data as `==` does, with a tolerance for floats, and finds the first place that differs."""

import cmath
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from grader.sandbox.values import Instance, display, parts

RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12
# Members of a set are matched within the tolerance pair by pair, which is quadratic.
MAX_LOOSE_MEMBERS = 200

_NUMBERS = (int, float, complex, Fraction)


@dataclass(frozen=True)
class Difference:
    """`path` leads to the two values, as in `[2].zone`. `member` is a key that only one of them has."""

    got: Any
    expected: Any
    path: str = ""
    member: tuple[Any] | None = None


def _close(got: Any, expected: Any) -> bool:
    if not isinstance(got, float | complex) and not isinstance(expected, float | complex):
        return False
    try:
        if isinstance(expected, int):  # A float must not pass for a large integer that it only approaches.
            return bool(abs(got - expected) <= RELATIVE_TOLERANCE and abs(expected) < 2**53)
        both_nan = cmath.isnan(got) and cmath.isnan(expected)
        return both_nan or cmath.isclose(got, expected, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
    except OverflowError:
        return False


def _within(step: str, got: Any, expected: Any) -> Difference | None:
    found = difference(got, expected)
    return found and replace(found, path=step + found.path)


def _pair_members(got: Any, expected: Any) -> dict[Any, Any] | Difference:
    """Maps each member or key that only `expected` has to the one in `got` that is close to it."""
    missing, extra = (
        [each for each in expected if each not in got],
        [each for each in got if each not in expected],
    )
    pairs = {}
    for member in missing:
        close = [each for each in extra[:MAX_LOOSE_MEMBERS] if difference(each, member) is None]
        if not close or len(missing) > MAX_LOOSE_MEMBERS:
            return Difference(got, expected, member=(member,))
        pairs[member] = close[0]
        extra.remove(close[0])
    return Difference(got, expected, member=(extra[0],)) if extra else pairs


def difference(got: Any, expected: Any) -> Difference | None:
    if isinstance(got, _NUMBERS) and isinstance(expected, _NUMBERS):
        return None if got == expected or _close(got, expected) else Difference(got, expected)
    if isinstance(expected, list | tuple | deque) and type(got) is type(expected):
        for index, pair in enumerate(zip(got, expected, strict=False)):
            if found := _within(f"[{index}]", *pair):
                return found
        return None if len(got) == len(expected) else Difference(got, expected)
    if isinstance(got, set | frozenset) and isinstance(expected, set | frozenset):
        pairs = _pair_members(got, expected)
        return pairs if isinstance(pairs, Difference) else None
    if isinstance(got, dict) and isinstance(expected, dict):
        pairs = _pair_members(got, expected)
        if isinstance(pairs, Difference):
            return pairs
        for key, item in expected.items():
            if found := difference(got[pairs.get(key, key)], item):
                return replace(found, path=f"[{display(key, 40)}]{found.path}")
        return None
    if isinstance(got, Instance) and isinstance(expected, Instance):
        (got_class, ours), (expected_class, theirs) = parts(got), parts(expected)
        if got_class != expected_class or ours.keys() != theirs.keys():
            return Difference(got, expected)
        return next(filter(None, (_within(f".{name}", ours[name], theirs[name]) for name in theirs)), None)
    return None if got == expected else Difference(got, expected)


def _canonical(value: Any) -> str:
    return display(value, 100_000)


def aligned(got: Any, expected: Any) -> Any:
    """`got` with each member that `expected` has moved to the same place."""
    if not isinstance(expected, list | tuple) or type(got) is not type(expected) or len(got) != len(expected):
        return got
    spare = defaultdict(list)
    for member in got:
        spare[_canonical(member)].append(member)
    placed = {index: spare[key].pop() for index, each in enumerate(expected) if spare[key := _canonical(each)]}
    left = [member for members in spare.values() for member in members]
    for index, each in enumerate(expected if len(left) <= MAX_LOOSE_MEMBERS else ()):
        close = [] if index in placed else [n for n, member in enumerate(left) if not difference(member, each)]
        if close:
            placed[index] = left.pop(close[0])
    return type(got)(placed[index] if index in placed else left.pop() for index in range(len(got)))


def tidy_output(printed: str) -> str:
    """Spaces at the end of a line and blank lines at the end cannot be seen, so they do not count."""
    return "\n".join(line.rstrip() for line in printed.rstrip().split("\n"))
