"""Compares decoded values as `==` does, with a tolerance for floats, and finds the first place where they differ.

This runs in the server's process on results of up to a megabyte, so whatever is equal is left to `==`.
"""

import itertools
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.grading import grid_cells, identical, near_members
from grader.grading.printed_text import same_output as same_output
from grader.grading.printed_text import tidy_output as tidy_output
from grader.grading.tolerance import NUMBERS, are_close
from grader.sandbox.values import Instance, display, parts
from grader.sandbox.values.grids import Grid

_SEQUENCES = (list, tuple, deque)
_SETS = (set, frozenset)
_MAX_KEY_IN_PATH = 40
# A step that a path repeats more often than this is written once, with its count.
_MAX_REPEATED_STEPS = 4
# `==` is not tried further down. On a long linked list, trying it at every cell would take quadratic time.
_MAX_EQUALITY_DEPTH = 8
# The form of a step of a path whose key is already its text.
_AS_IT_IS = "as it is"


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


# Two members to compare: how the step that leads to them is written, its index, key or name, and the members.
_Pair = tuple[str, Any, Any, Any]
# What remains to compare in two containers. It ends early with a Difference if they differ by themselves.
_Pairs = Iterator[_Pair | Difference]


def difference(got: Any, expected: Any, *, within: float | None = None, strict: bool = False) -> Difference | None:
    """Find the first place where `got` differs from `expected`, or return None if it is right.

    `within` is an absolute tolerance that replaces the usual one. With `strict`, the types must be the same too.
    """
    try:
        return _Comparer(within, strict).first_difference(got, expected)
    except RecursionError:  # Sets stand within each other, hundreds deep.
        return Difference(got, expected)


def aligned(got: Any, expected: Any, *, within: float | None = None, strict: bool = False) -> Any:
    """Reorder the list or tuple `got`, so that each member that `expected` also has stands at the same index.

    This is how a result is accepted in any order: it is aligned, then compared as usual.
    """
    if not isinstance(expected, list | tuple) or type(got) is not type(expected) or len(got) != len(expected):
        return got
    try:
        gaps, leftovers = identical.unmatched(got, expected)
    except RecursionError:  # The members are too deep to have fingerprints.
        gaps, leftovers = list(range(len(expected))), list(got)

    def is_right(candidate: Any, wanted: Any) -> bool:
        return difference(candidate, wanted, within=within, strict=strict) is None

    partners = near_members.pair([expected[gap] for gap in gaps], leftovers, is_right, within)
    unpaired = near_members.unpaired(leftovers, partners)
    members = list(expected)  # Outside the gaps, `got` has these very values.
    for index, gap in enumerate(gaps):
        members[gap] = leftovers[partners[index]] if index in partners else unpaired.pop()
    return type(got)(members)


@dataclass(frozen=True)
class _Comparer:
    """Compares values under one case's rules. It keeps its own stack, so that they may be nested to any depth."""

    within: float | None
    strict: bool

    def first_difference(self, got: Any, expected: Any) -> Difference | None:
        open_containers: list[_Pairs] = [iter([("", None, got, expected)])]
        path: list[_Pair] = []
        while open_containers:
            tries_equality = not self.strict and len(path) <= _MAX_EQUALITY_DEPTH
            for pair in open_containers[-1]:
                if isinstance(pair, Difference):
                    return replace(pair, path=_write_path(path))
                _, _, got_member, expected_member = pair
                if tries_equality and _are_plainly_equal(got_member, expected_member):
                    continue
                path.append(pair)
                open_containers.append(self._pairs_within(got_member, expected_member))
                break
            else:
                open_containers.pop()
                del path[-1:]
        return None

    def _is_right(self, got: Any, expected: Any) -> bool:
        return self.first_difference(got, expected) is None

    def _pairs_within(self, got: Any, expected: Any) -> _Pairs:
        if self.strict and type(got) is not type(expected):
            yield Difference(got, expected)
        elif isinstance(got, NUMBERS) and isinstance(expected, NUMBERS):
            if not are_close(got, expected, self.within):
                yield Difference(got, expected)
        elif isinstance(expected, _SEQUENCES) and type(got) is type(expected):
            yield from _sequence_pairs(got, expected)
        elif isinstance(got, _SETS) and isinstance(expected, _SETS):
            partners = self._pair_close_members(got, expected)
            yield from [partners] if isinstance(partners, Difference) else self._equal_members(got, expected)
        elif isinstance(got, dict) and isinstance(expected, dict):
            yield from self._dictionary_pairs(got, expected)
        elif isinstance(got, Instance) and isinstance(expected, Instance):
            yield from _instance_pairs(got, expected)
        elif isinstance(expected, Grid):
            yield from self._grid_pairs(got, expected)
        elif got != expected:
            yield Difference(got, expected)

    def _grid_pairs(self, got: Any, expected: Grid) -> _Pairs:
        if not grid_cells.have_same_frame(got, expected, strict=self.strict):
            yield Difference(got, expected)
            return
        for way, got_cell, expected_cell in grid_cells.cell_pairs(got, expected, self.within, strict=self.strict):
            yield _AS_IT_IS, way, got_cell, expected_cell

    def _dictionary_pairs(self, got: dict[Any, Any], expected: dict[Any, Any]) -> _Pairs:
        close_keys = self._pair_close_members(got, expected)
        if isinstance(close_keys, Difference):
            yield close_keys
            return
        yield from self._equal_members(got, expected)
        for key, expected_value in expected.items():
            yield "[{}]", key, got[close_keys.get(key, key)], expected_value

    def _equal_members(self, got: Collection[Any], expected: Collection[Any]) -> _Pairs:
        """Give the members or keys that are equal, if their types remain to be compared."""
        if self.strict:
            got_members = {member: member for member in got}
            yield from (("", None, got_members[member], member) for member in expected if member in got_members)

    def _pair_close_members(self, got: Collection[Any], expected: Collection[Any]) -> dict[Any, Any] | Difference:
        """Map each member or key that only `expected` has to one of `got` that is close to it.

        If a member of either side is left without a partner, return that difference instead.
        """
        missing = [member for member in expected if member not in got]
        if not missing and len(got) == len(expected):
            return {}
        extra = [member for member in got if member not in expected]
        partners = near_members.pair(missing, extra, self._is_right, self.within)
        for index, member in enumerate(missing):
            if index not in partners:
                return Difference(got, expected, missing=(member,))
        if unpaired := near_members.unpaired(extra, partners):
            return Difference(got, expected, extra=(unpaired[0],))
        return {missing[index]: extra[partner] for index, partner in partners.items()}


def _are_plainly_equal(got: Any, expected: Any) -> bool:
    try:
        return bool(got == expected)
    except RecursionError:
        return False


def _sequence_pairs(got: Sequence[Any], expected: Sequence[Any]) -> _Pairs:
    yield from zip(itertools.repeat("[{}]"), itertools.count(), got, expected)
    if len(got) != len(expected):
        yield Difference(got, expected)


def _instance_pairs(got: Instance, expected: Instance) -> _Pairs:
    got_class, got_attributes = parts(got)
    expected_class, expected_attributes = parts(expected)
    if got_class != expected_class or got_attributes.keys() != expected_attributes.keys():
        yield Difference(got, expected)
        return
    for name, expected_value in expected_attributes.items():
        yield ".", name, got_attributes[name], expected_value


def _write_path(path: list[_Pair]) -> str:
    """Write a path as in `[2].zone`, with a count for a step that is often repeated, as along a linked list."""
    steps = [_write_step(form, key) for form, key, _, _ in path]
    text = ""
    for step, repeats in itertools.groupby(filter(None, steps)):
        count = len(list(repeats))
        text += step * count if count <= _MAX_REPEATED_STEPS else f"({step} \N{MULTIPLICATION SIGN} {count})"
    return text


def _write_step(form: str, key: Any) -> str:
    if form == _AS_IT_IS:
        return str(key)
    return f".{key}" if form == "." else form.format(display(key, _MAX_KEY_IN_PATH))
