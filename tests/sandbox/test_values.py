import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.grading.compare import difference
from grader.sandbox import values

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
DATA = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(ATOMS, inner) | st.sets(ATOMS, max_size=5)
    ),
    max_leaves=12,
)
TAGS = st.sampled_from(["dict", "tuple", "set", "int", "float", "bytes", "opaque", "object", "other"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TAGS, inner, max_size=2),
    max_leaves=8,
)


@given(DATA)
def test_plain_data_crosses_unchanged(value):
    back = values.decode(values.encode(value, 10**6))
    assert (back, type(back)) == (value, type(value))
    assert difference(back, value) is None


@given(DATA)
def test_a_display_is_short_and_printable(value):
    assert len(values.display(value, 50).encode().decode()) <= 60


@given(JSON)
def test_any_reply_decodes_or_is_a_value_error(junk):
    with contextlib.suppress(ValueError):
        assert isinstance(values.display(values.decode(json.dumps(junk))), str)


@given(st.lists(st.tuples(st.sampled_from([1, 99, 100, 101, 250]), st.integers(0, 400)), max_size=3))
def test_deep_branches_cross_whole_and_lead_back_to_the_right_level(branches):
    root = []
    expected = []
    for depth, back in branches:
        levels = [root]
        for _ in range(depth):
            levels[-1].append([])
            levels.append(levels[-1][-1])
        distance = back % len(levels) + 1
        levels[-1].append(levels[-distance])
        branch = values.Cycle(distance)
        for _ in range(depth):
            branch = [branch]
        expected.append(branch)
    assert difference(values.decode(values.encode(root, 10**6)), expected, strict=True) is None


def pieces(outermost, tag, count=900):
    """Forge a value in which containers of one kind stand within each other, 90 in each of `count` pieces."""
    opening, closing = f'{{"{tag}":[' * 90, "]}" * 90
    lines = [f'{opening}{{"piece":{number + 2}}}{closing}' for number in range(count)]
    return "\n".join([outermost, *lines, "0", "[]"])


FORGED = {
    "a deep member of a set": pieces('{"set":[{"piece":1}]}', "tuple"),
    "a deep key": pieces('{"dict":[[{"piece":1},0]]}', "tuple"),
    "deques within deques": pieces('{"piece":1}', "deque"),
    "a piece that is used twice": '[{"piece":1},{"piece":1}]\n[]\n[]',
    "a piece within itself": '[{"piece":0}]\n[]',
    "a long name in a layout": f'{{"like":[0]}}\n[["{"a" * 1000}"]]',
    "a layout that does not fit": '{"like":[0,1]}\n[["A"]]',
    "a huge decimal": '{"decimal":"1e999999999"}',
    "a decimal that is no number": '{"decimal":"sNaN"}',
}


@pytest.mark.parametrize("name", FORGED)
def test_a_forgery_that_could_stop_the_server_is_refused(name):
    with pytest.raises(ValueError):
        values.decode(FORGED[name])
