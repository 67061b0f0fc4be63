"""Compares decoded values as `==` does, with a tolerance for floats, and finds the first place where they differ.

This runs in the server's process on results of up to a megabyte, so whatever is equal is left to `==`.
"""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from grader.grading import identical
from grader.grading.printed_text import same_output as same_output
from grader.grading.printed_text import tidy_output as tidy_output
from grader.grading.tolerance import are_close
from grader.sandbox.values import Instance, display, parts

# Members that have no exact match are tried against each other pair by pair, which takes quadratic time.
MAX_LOOSE_MEMBERS = 200

_NUMBERS = (int, float, complex, Fraction)
_SEQUENCES = (list, tuple, deque)
_SETS = (set, frozenset)
_MAX_KEY_IN_PATH = 40


@dataclass(frozen=True)
class Difference:
    """The first place where two values differ, and what each has there.

    `path` leads to that place, as in `[2].zone`. Where two sets or dictionaries have different members, `missing` holds
    the first one that `got` lacks, or else `extra` the first one that it should not have.
    """

    got: Any
    expected: Any
    path: str = ""
    missing: tuple[Any, ...] = ()
    extra: tuple[Any, ...] = ()

    def under(self, step: str) -> "Difference":
        """Return this difference as seen from the container that `step` leads into."""
        return replace(self, path=step + self.path)


def difference(got: Any, expected: Any, *, within: float | None = None, strict: bool = False) -> Difference | None:
    """Find the first place where `got` differs from `expected`, or return None if it is right.

    `within` is an absolute tolerance that replaces the usual one. With `strict`, the types must be the same too.
    """
    options = {"within": within, "strict": strict}
    if strict and type(got) is not type(expected):
        return Difference(got, expected)
    if not strict and got == expected:
        return None
    if isinstance(got, _NUMBERS) and isinstance(expected, _NUMBERS):
        return None if are_close(got, expected, within) else Difference(got, expected)
    if isinstance(expected, _SEQUENCES) and type(got) is type(expected):
        return _sequence_difference(got, expected, options)
    if isinstance(got, _SETS) and isinstance(expected, _SETS):
        pairs = _pair_close_members(got, expected, options)
        return pairs if isinstance(pairs, Difference) else None
    if isinstance(got, dict) and isinstance(expected, dict):
        return _dictionary_difference(got, expected, options)
    if isinstance(got, Instance) and isinstance(expected, Instance):
        return _instance_difference(got, expected, options)
    return None if got == expected else Difference(got, expected)


def _sequence_difference(got: Sequence[Any], expected: Sequence[Any], options: dict[str, Any]) -> Difference | None:
    for index, (got_member, expected_member) in enumerate(zip(got, expected, strict=False)):
        if inner := difference(got_member, expected_member, **options):
            return inner.under(f"[{index}]")
    return None if len(got) == len(expected) else Difference(got, expected)


def _dictionary_difference(got: dict[Any, Any], expected: dict[Any, Any], options: dict[str, Any]) -> Difference | None:
    close_keys = _pair_close_members(got, expected, options)
    if isinstance(close_keys, Difference):
        return close_keys
    for key, expected_value in expected.items():
        got_value = got[close_keys.get(key, key)]
        if inner := difference(got_value, expected_value, **options):
            return inner.under(f"[{display(key, _MAX_KEY_IN_PATH)}]")
    return None


def _instance_difference(got: Instance, expected: Instance, options: dict[str, Any]) -> Difference | None:
    got_class, got_attributes = parts(got)
    expected_class, expected_attributes = parts(expected)
    if got_class != expected_class or got_attributes.keys() != expected_attributes.keys():
        return Difference(got, expected)
    for name, expected_value in expected_attributes.items():
        if inner := difference(got_attributes[name], expected_value, **options):
            return inner.under(f".{name}")
    return None


def _pair_close_members(
    got: Collection[Any], expected: Collection[Any], options: dict[str, Any]
) -> dict[Any, Any] | Difference:
    """Map each member or key that only `expected` has to one of `got` that is close to it.

    If a member of either side is left without a partner, return that difference instead.
    """
    missing = [member for member in expected if member not in got]
    if not missing and len(got) == len(expected):
        return {}
    if len(missing) > MAX_LOOSE_MEMBERS:
        return Difference(got, expected, missing=(missing[0],))
    extra = [member for member in got if member not in expected]
    pairs = {}
    for member in missing:
        index = _index_of_close(extra[:MAX_LOOSE_MEMBERS], member, options)
        if index is None:
            return Difference(got, expected, missing=(member,))
        pairs[member] = extra.pop(index)
    if extra:
        return Difference(got, expected, extra=(extra[0],))
    return pairs


def _index_of_close(candidates: list[Any], expected: Any, options: dict[str, Any]) -> int | None:
    for index, candidate in enumerate(candidates):
        if difference(candidate, expected, **options) is None:
            return index
    return None


def aligned(got: Any, expected: Any, *, within: float | None = None, strict: bool = False) -> Any:
    """Reorder the list or tuple `got`, so that each member that `expected` also has stands at the same index.

    This is how a result is accepted in any order: it is aligned, then compared as usual.
    """
    if not isinstance(expected, list | tuple) or type(got) is not type(expected) or len(got) != len(expected):
        return got
    try:
        gaps, leftovers = identical.unmatched(got, expected)
    except RecursionError:  # Only a forged reply is nested that deep, and it is wrong in every order.
        return got
    members = list(expected)  # Outside the gaps, `got` has these very values.
    if len(leftovers) <= MAX_LOOSE_MEMBERS:
        for gap in gaps.copy():
            index = _index_of_close(leftovers, expected[gap], {"within": within, "strict": strict})
            if index is not None:
                members[gap] = leftovers.pop(index)
                gaps.remove(gap)
    for gap in gaps:
        members[gap] = leftovers.pop()
    return type(got)(members)
