"""Pairs off members that are right without being identical, such as floats in two sets, or in two unordered lists.

Trying every pair would take quadratic time. So members are first grouped by their outline, in which numbers that are
close to each other are one. Only members of one group are tried against each other, in the order of their numbers.
"""

import itertools
import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from grader.grading.tolerance import ABSOLUTE_TOLERANCE, NUMBERS, RELATIVE_TOLERANCE
from grader.sandbox.values import Instance, parts

# An outline is made from this many parts of a member, at most.
_MAX_OUTLINED_PARTS = 100
# A group is given up after this many members without a partner. The result is wrong from the first.
_MAX_FAILURES = 10

IsRight = Callable[[Any, Any], bool]


def pair(wanted: Sequence[Any], offered: Sequence[Any], is_right: IsRight, within: float | None) -> dict[int, int]:
    """Map indexes of `wanted` to those of their partners in `offered`. `is_right` takes the offered member first.

    If the first wanted member has no partner, none is sought for the others.
    """
    if not wanted:
        return {}
    first_partner = next((index for index, member in enumerate(offered) if is_right(member, wanted[0])), None)
    if first_partner is None:
        return {}
    if len(wanted) == 1:
        return {0: first_partner}
    wanted_outlines = [_Outline(member) for member in wanted]
    offered_outlines = [_Outline(member) for member in offered]
    clusters = _clusters(itertools.chain(wanted_outlines, offered_outlines), within)
    offered_groups = _groups(offered_outlines, clusters)
    partners = {}
    for key, wanted_indexes in _groups(wanted_outlines, clusters).items():
        candidates = offered_groups[key]
        failures = 0
        for index in wanted_indexes:
            partner = next((other for other in candidates if is_right(offered[other], wanted[index])), None)
            if partner is not None:
                candidates.remove(partner)
                partners[index] = partner
            elif (failures := failures + 1) >= _MAX_FAILURES:
                break
    return partners


def unpaired(offered: Sequence[Any], partners: dict[int, int]) -> list[Any]:
    """Return the offered members that `pair` gave to none."""
    taken = set(partners.values())
    return [member for index, member in enumerate(offered) if index not in taken]


class _Outline:
    """The texts and the numbers of a member. Two members that match have the same texts, and close numbers."""

    def __init__(self, member: Any) -> None:
        self.texts: list[str | bytes] = []
        self.numbers: list[float] = []
        waiting = [member]
        for _ in range(_MAX_OUTLINED_PARTS):
            if not waiting:
                break
            waiting += self._take_in(waiting.pop())

    def _take_in(self, part: Any) -> Iterable[Any]:
        """Note one part, and return the parts within it, in an order that its own order does not change."""
        if isinstance(part, NUMBERS):
            self.numbers.append(_as_float(part))
        elif isinstance(part, str | bytes):
            self.texts.append(part)
        elif isinstance(part, list | tuple | deque):
            return itertools.islice(part, _MAX_OUTLINED_PARTS)
        elif isinstance(part, Instance):
            return [parts(part)[1]]
        elif isinstance(part, dict) and all(isinstance(key, str) for key in part):
            return [part[key] for key in sorted(part)]
        elif isinstance(part, set | frozenset | dict):
            self.numbers += sorted(_as_float(member) for member in part if isinstance(member, NUMBERS))
            self.texts += sorted(member for member in part if isinstance(member, str))
        return ()


def _as_float(number: Any) -> float:
    """Return a float by which a number can be sorted. All those that have none get infinity."""
    try:
        real = float(number.real)
    except OverflowError:
        return math.inf
    return real if math.isfinite(real) else math.inf


def _clusters(outlines: Iterable[_Outline], within: float | None) -> dict[float, int]:
    """Give a rank to each number, the same as that of the number below it if the two may count as equal."""
    clusters: dict[float, int] = {}
    rank, previous = 0, -math.inf
    # Both tolerances are widened, since it does no harm to group too much.
    absolute = 2 * max(within or 0, RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE)
    for number in sorted({number for outline in outlines for number in outline.numbers}):
        if not math.isclose(number, previous, rel_tol=2 * RELATIVE_TOLERANCE, abs_tol=absolute):
            rank += 1
        clusters[number] = rank
        previous = number
    return clusters


def _groups(outlines: list[_Outline], clusters: dict[float, int]) -> defaultdict[object, deque[int]]:
    """Group the indexes of the members that may match each other. Each group is in the order of their numbers."""
    groups: defaultdict[object, deque[int]] = defaultdict(deque)
    for index in sorted(range(len(outlines)), key=lambda index: outlines[index].numbers):
        outline = outlines[index]
        groups[tuple(outline.texts), tuple(clusters[number] for number in outline.numbers)].append(index)
    return groups
