import contextlib
import json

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
