"""Comparing values, in order or not. The properties are checked against slow oracles that are plainly right."""

import itertools
import math
from collections import deque
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.grading.compare import aligned, difference
from grader.grading.diff import first_difference
from grader.sandbox import values
from grader.sandbox.values import Instance, Opaque

# Few values, so that they often meet. Those that are close to each other are all close, so any pairing will do.
SCALARS = st.sampled_from(
    [None, 0, 0.0, -0.0, False, 1, 1.0, True, Fraction(1), 1 + 1e-13, 2, 0.3, 0.1 + 0.2, math.nan, "", "1", b"1", 2**70]
)


class Point:
    def __init__(self, x):
        self.x = x


def containers(members):
    short_lists = st.lists(members, max_size=2)
    keys = st.sampled_from([None, 1, 1.0, True, 2, "1", (1,), (2, "1"), frozenset({1})])
    return st.one_of(
        short_lists,
        short_lists.map(tuple),
        short_lists.map(deque),
        st.sets(keys, max_size=2),
        st.frozensets(keys, max_size=2),
        st.dictionaries(keys, members, max_size=2),
        members.map(Point),
    )


VALUES = st.recursive(SCALARS | st.sampled_from([len, range(2), range(0, 2, 3)]), containers, max_leaves=3)


def crossed(value):
    """The value as the server receives it."""
    return values.decode(values.encode(value, 10**7))


def passes_in_any_order(got, expected):
    got, expected = crossed(got), crossed(expected)
    return difference(aligned(got, expected), expected) is None


def are_alike(got, expected):
    """The oracle of `difference`."""
    if isinstance(got, int | float | Fraction) and isinstance(expected, int | float | Fraction):
        return abs(got - expected) < 1e-12 or (math.isnan(got) and math.isnan(expected))
    if isinstance(got, list | tuple | deque) and type(got) is type(expected):
        return len(got) == len(expected) and all(map(are_alike, got, expected))
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(are_alike(got[key], expected[key]) for key in got)
    if isinstance(got, Instance) and isinstance(expected, Instance):
        return are_alike(vars(got), vars(expected))
    return got == expected


@st.composite
def similar_lists(draw):
    """Two lists of one length, drawn from the same few values."""
    members = st.sampled_from(draw(st.lists(VALUES, min_size=1, max_size=4)))
    expected = draw(st.lists(members, max_size=4))
    got = draw(st.permutations(expected))
    if got and draw(st.booleans()):
        got[0] = draw(members | SCALARS)
    return got, expected


@settings(max_examples=300)
@given(similar_lists())
def test_values_differ_exactly_when_the_oracle_says_so(lists):
    got, expected = map(crossed, lists)
    assert (difference(got, expected) is None) == are_alike(got, expected)


@settings(max_examples=300)
@given(similar_lists())
def test_a_list_passes_in_any_order_exactly_when_one_of_its_orders_passes(lists):
    got, expected = map(crossed, lists)
    has_right_order = any(are_alike(list(order), expected) for order in itertools.permutations(got))
    assert passes_in_any_order(*lists) == has_right_order


@given(similar_lists())
def test_aligning_only_moves_members(lists):
    got, expected = map(crossed, lists)
    assert sorted(map(values.display, aligned(got, expected))) == sorted(map(values.display, got))


MEMBERS = {
    "integers": lambda number: number,
    "floats": lambda number: number / 7,
    "strings": str,
    "mixed scalars": lambda number: str(number) if number % 2 else number,
    "repeats and nan": lambda number: number % 3 or math.nan,
    "tuples": lambda number: (number, str(number)),
    "nested lists": lambda number: [[number], []],
    "shallow and deep lists": lambda number: [[[[[number]]]]] if number % 2 else [number],
    "dictionaries with objects as keys": lambda number: {Point(number): 0},
    "deques": lambda number: deque([number]),
    "sets of tuples": lambda number: {(number, 0), (number, 1)},
    "dictionaries": lambda number: {"n": [number]},
    "objects": Point,
    "fractions": lambda number: Fraction(1, number + 1),
    "ranges": range,
    "integers that share a hash": lambda number: number * (2**61 - 1),
    "integers too long to be shown": lambda number: 2**3000 + number,
}


@pytest.mark.parametrize("kind", MEMBERS)
def test_a_long_list_passes_in_any_order_unless_one_member_is_wrong(kind):
    expected = [MEMBERS[kind](number) for number in range(2000)]
    got = expected[1::2] + expected[::2]
    assert passes_in_any_order(got, expected)
    got[0] = got[1]
    assert not passes_in_any_order(got, expected)


@pytest.mark.parametrize("member", [lambda number: number, lambda number: (number,)])
def test_sets_are_matched_whatever_order_they_were_filled_in(member):
    colliding = [[member(number + 1024 * step) for step in range(5)] for number in range(400)]
    backwards = [members[::-1] for members in colliding]
    assert passes_in_any_order(list(map(set, backwards)), list(map(set, colliding)))


CLOSE_MEMBERS = {
    "floats": lambda tenth, number: tenth(number),
    "points on a grid": lambda tenth, number: (tenth(number % 50) if number % 3 else number % 50 / 10, number // 50),
    "named points": lambda tenth, number: (str(number % 7), tenth(number)),
    "segments": lambda tenth, number: frozenset({tenth(number), tenth(number + 1)}),
    "complex numbers": lambda tenth, number: complex(tenth(number % 50), tenth(number // 50)),
}


@pytest.mark.parametrize("collect", [set, dict.fromkeys, list])
@pytest.mark.parametrize("kind", CLOSE_MEMBERS)
def test_any_number_of_members_may_be_only_close(kind, collect):
    def passes(got):
        got = collect(got)
        return difference(aligned(got, expected), expected) is None

    expected = collect(CLOSE_MEMBERS[kind](lambda number: number * 0.1, number) for number in range(3000))
    got = [CLOSE_MEMBERS[kind](lambda number: number / 10, number) for number in reversed(range(3000))]
    assert passes(got)
    got[1234] = CLOSE_MEMBERS[kind](lambda number: number / 10 + 1e-4, 1765)
    assert not passes(got)


def test_a_tolerance_wider_than_the_gaps_pairs_members_in_order():
    expected = {number / 10 for number in range(3000)}
    assert difference({number + 0.13 for number in expected}, expected, within=0.15) is None
    assert difference({number + 0.17 for number in expected}, expected, within=0.15).missing


def test_dictionaries_match_in_any_order_whatever_the_order_of_their_keys():
    expected = [{"x": number, "y": str(number)} for number in range(1000)]
    assert passes_in_any_order([{"y": str(number), "x": number} for number in reversed(range(1000))], expected)


@pytest.mark.parametrize(("got", "expected"), [({1}, {True}), ({6.0: "a"}, {6: "a"}), ({(1, 0)}, {(1, False)})])
def test_a_strict_comparison_sees_the_types_of_members_and_keys(got, expected):
    assert difference(got, expected) is None
    assert difference(got, expected, strict=True)
    assert difference(expected, expected, strict=True) is None


@pytest.mark.parametrize(("got", "expected"), [([[1]], [(1,)]), ([[1]], [deque([1])]), ([{1: 2}], [[1, 2]])])
def test_containers_of_different_types_never_match(got, expected):
    assert not passes_in_any_order(got, expected)


def test_what_is_not_data_matches_nothing():
    assert difference(aligned([Opaque("function")], [Opaque("function")]), [Opaque("function")])
    assert not passes_in_any_order([len], [len])


def test_a_forged_depth_is_a_wrong_result():
    deep = []
    for _ in range(5000):
        deep = [deep]
    assert difference(aligned([deep], [[1]]), [[1]])


def test_the_first_difference_of_a_long_result_is_located():
    expected = [{"n": [number]} for number in range(5000)]
    got = crossed(expected)
    got[4000]["n"][0] = got[4500]["n"][0] = -1
    assert difference(got, expected).path == "[4000]['n'][0]"


def test_a_large_set_is_shown_from_its_smallest_members():
    assert values.display(set(range(-5, 50_000)), 12) == "{-5, -4, -3,…"
    assert values.display({f"w{number:05}" for number in range(50_000)}, 19) == "{'w00000', 'w00001'…"


def test_sets_within_sets_are_shown_and_matched():
    nested = frozenset()
    for _ in range(90):
        nested = frozenset({nested, -1})
    assert values.display(crossed(nested), 20) == "frozenset({-1, froze…"
    assert passes_in_any_order([nested, 1], [1, nested])


@pytest.mark.parametrize("length", [0, 1, 1023, 1024, 1025, 100_000])
def test_the_first_difference_of_a_long_text_is_located(length):
    start = "first line\n" + "a" * length
    for got, expected in itertools.permutations([start, start + "b", start + "c\n"], 2):
        assert first_difference(got, expected) == (2, length + 1)
