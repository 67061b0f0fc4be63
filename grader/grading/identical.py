"""Finds which members of two long lists are identical, which means of the same types and content.

It is stricter than `==`, for which `1`, `1.0` and `True` are one value. Only strings and bytes are used as a
dictionary's keys: other members may be unhashable, or crafted to share a hash.
"""

import gc
import itertools
import marshal
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from grader.sandbox.values import Cycle, Instance, parts

# `marshal` quickly writes the values of these types, with their types, and the members of a set in sorted order.
_SCALARS = frozenset({int, float, complex, bool, str, bytes, type(None)})
_MARSHAL_TYPES = _SCALARS | {list, tuple, set, frozenset, dict}
# It only gets shallow values, since it takes exponential time on sets within sets.
_MAX_MARSHAL_DEPTH = 4
# Later versions of the format also record which objects are shared, so identical values could be written differently.
_MARSHAL_VERSION = 2
# Nothing that `marshal` writes starts with this byte.
_COMPOUND_PREFIX = b"#"


def unmatched(got: Sequence[Any], expected: Sequence[Any]) -> tuple[list[int], list[Any]]:
    """Pair off the identical members of two sequences of one length, and return what remains.

    That is the indexes of `expected` that have no match, and the members of `got` that have none.
    """
    if _sort_alike(got, expected):
        return [], []
    if _are_strings(got) and _are_strings(expected):
        return _pair_off(got, got, expected)  # A string can serve as its own fingerprint.
    return _pair_off(got, _fingerprints(got), _fingerprints(expected))


def _pair_off(
    got: Sequence[Any], got_fingerprints: Sequence[str | bytes], expected_fingerprints: Sequence[str | bytes]
) -> tuple[list[int], list[Any]]:
    spare_counts = dict(Counter(got_fingerprints))  # A plain dictionary is quicker to update.
    gaps = []
    for index, fingerprint in enumerate(expected_fingerprints):
        if count := spare_counts.get(fingerprint):
            spare_counts[fingerprint] = count - 1
        else:
            gaps.append(index)
    if not gaps:
        return [], []
    leftover_counts = {fingerprint: count for fingerprint, count in spare_counts.items() if count}
    leftovers: list[Any] = []
    for fingerprint, member in zip(got_fingerprints, got, strict=True):
        if fingerprint in leftover_counts:
            leftovers += [member] * leftover_counts.pop(fingerprint)
    return gaps, leftovers


def _sort_alike(got: Sequence[Any], expected: Sequence[Any]) -> bool:
    """Tell whether both hold the same numbers or strings. This shortcut may miss a match, but never invents one."""
    if not (_are_scalars(got) and _are_scalars(expected)):
        return False
    if sum(map(hash, got)) != sum(map(hash, expected)):  # This spares a wrong result the sorting.
        return False
    try:
        return marshal.dumps(sorted(got), _MARSHAL_VERSION) == marshal.dumps(sorted(expected), _MARSHAL_VERSION)
    except TypeError:  # The members cannot be ordered.
        return False


def _are_scalars(values: Iterable[Any]) -> bool:
    return _SCALARS.issuperset(map(type, values))


def _are_strings(values: Iterable[Any]) -> bool:
    return set(map(type, values)) == {str}


def _suit_marshal(values: Sequence[Any]) -> bool:
    """Tell whether all these values are shallow, and made only of the types that `marshal` writes."""
    for _ in range(_MAX_MARSHAL_DEPTH):
        kinds = set(map(type, values))
        if kinds <= _SCALARS:
            return True
        if not kinds <= _MARSHAL_TYPES:
            return False
        values = gc.get_referents(*values)  # The members of all the containers, without a loop in Python.
    return False


def _fingerprints(values: Sequence[Any]) -> list[bytes]:
    """Give each value a byte string that it shares with identical values only."""
    if _suit_marshal(values):
        return list(map(marshal.dumps, values, itertools.repeat(_MARSHAL_VERSION)))
    return list(map(_fingerprint, values))


def _fingerprint(value: Any) -> bytes:
    if type(value) in _MARSHAL_TYPES and _suit_marshal([value]):
        return marshal.dumps(value, _MARSHAL_VERSION)
    contents = _fingerprints(_contents(value))
    if isinstance(value, (set, frozenset)):
        contents.sort()
    return _COMPOUND_PREFIX + marshal.dumps((type(value).__name__, contents), _MARSHAL_VERSION)


def _contents(value: Any) -> list[Any]:
    """List what a decoded value is made of."""
    if isinstance(value, dict):
        return [*value.keys(), *value.values()]
    if isinstance(value, list | tuple | set | frozenset | deque):
        return list(value)
    if isinstance(value, Instance):
        return list(parts(value))
    if isinstance(value, Fraction):
        return [value.numerator, value.denominator]
    if isinstance(value, range):
        return [value.start, value.stop, value.step]
    if isinstance(value, Cycle):
        return [value.levels]
    return [id(value)]  # An Opaque equals only itself.
