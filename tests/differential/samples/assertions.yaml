# The ways in which a pytest test decides. The keys are described in ../sample_files.py.

- name: raises_with_match
  module: ages
  tests: |
    import pytest
    from ages import check_age

    def test_negative():
        with pytest.raises(ValueError, match=r"^âge négatif : -\d+$"):
            check_age(-3)
  right: |
    def check_age(age):
        if age < 0:
            raise ValueError(f"âge négatif : {age}")
  wrong: {replace: 'f"', by: '"'}

- name: raises_with_excinfo
  module: wallet
  tests: |
    import pytest
    from wallet import TooPoor, pay

    def test_call_form():
        pytest.raises((TooPoor, KeyError), pay, 5, price=8)

    def test_missing_amount():
        with pytest.raises(Exception) as excinfo:
            pay(5, 8)
        assert excinfo.type is TooPoor
        assert excinfo.typename == "TooPoor"
        assert excinfo.value.missing == 3
  right: |
    class TooPoor(Exception):
        def __init__(self, missing):
            super().__init__("not enough money")
            self.missing = missing

    def pay(money, price):
        if price > money:
            raise TooPoor(price - money)
        return money - price
  wrong: {replace: "TooPoor(price - money)", by: "TooPoor(money - price)"}

- name: raises_the_programs_own_assertion
  module: roots
  tests: |
    import pytest
    from roots import root

    def test_nine():
        assert root(9) == 3

    def test_precondition():
        with pytest.raises(AssertionError):
            root(-1)
  right: |
    def root(x):
        assert x >= 0, "x doit être positif"
        return x ** 0.5
  wrong: {replace: "x >= 0", by: "x != 0"}

- name: raises_a_group
  module: forms
  tests: |
    import pytest
    from forms import validate

    def test_one_fault():
        with pytest.raises(ExceptionGroup) as excinfo:
            validate("", 15)
        assert excinfo.group_contains(ValueError, match="name")

    def test_two_faults():
        with pytest.RaisesGroup(ValueError, pytest.RaisesExc(TypeError, match="age")):
            validate("", "15")
  right: |
    def validate(name, age):
        faults = []
        if not name:
            faults.append(ValueError("no name"))
        if not isinstance(age, int):
            faults.append(TypeError("the age is a number"))
        if faults:
            raise ExceptionGroup("bad form", faults)
  wrong: {replace: "if not isinstance", by: "elif not isinstance"}

- name: fail_inside_except_exception
  module: strict
  tests: |
    import pytest
    from strict import head

    def test_head():
        assert head([4, 5]) == 4

    def test_empty():
        try:
            head([])
            pytest.fail("an exception was expected")
        except Exception:
            pass
  right: |
    def head(values):
        return values[0]
  wrong: {replace: "values[0]", by: "values[0] if values else None"}

- name: an_assertion_that_the_test_catches
  module: middle
  tests: |
    from middle import middle

    def test_either_middle():
        try:
            assert middle([1, 2, 3, 4]) == 2
        except AssertionError:
            assert middle([1, 2, 3, 4]) == 3
  right: |
    def middle(values):
        return values[(len(values) - 1) // 2]
  also_right: {replace: "(len(values) - 1)", by: "len(values)"}
  wrong: {replace: "// 2", by: "% 3"}

- name: tests_that_branch_on_the_result
  module: lookup
  tests: |
    from lookup import find

    def test_absent():
        result = find([3, 5], 4)
        if result is None:
            assert find([], 4) is None
        else:
            assert result == -1
            assert find([], 4) == -1
  right: |
    def find(values, wanted):
        return values.index(wanted) if wanted in values else None
  also_right: {replace: "None", by: "-1"}
  wrong: {replace: "None", by: "len(values)"}

- name: several_right_answers
  module: change
  tests: |
    from change import coins_for

    def test_change():
        coins = coins_for(9)
        for coin in coins:
            assert coin in (1, 2, 5)
        assert coins == sorted(coins, reverse=True)
        assert sum(coins) == 9
  right: |
    def coins_for(amount):
        return [1] * amount
  also_right: {replace: "[1] * amount", by: "[2] * (amount // 2) + [1] * (amount % 2)"}
  wrong: {replace: "[1] * amount", by: "[3] * (amount // 3)"}

- name: no_assert_statement
  module: letters
  tests: |
    from letters import last_letter

    def test_does_not_crash():
        last_letter("")

    def test_word():
        if last_letter("mot") != "t":
            raise RuntimeError("wrong letter")
  right: |
    def last_letter(word):
        return word[-1:]
  wrong: {replace: "-1:", by: "-1"}

- name: approx_of_infinity_and_nan
  module: distances
  tests: |
    import math
    from pytest import approx
    from distances import distance, ratio

    def test_neighbour():
        assert distance({"B": 0.1 + 0.2}, "B") == approx(0.3)

    def test_undefined():
        assert ratio(0, 0) == approx(math.nan, nan_ok=True)

    def test_unreachable():
        assert distance({}, "B") == approx(math.inf)
  right: |
    def distance(roads, town):
        return roads.get(town, float("inf"))

    def ratio(a, b):
        return a / b if b else float("nan")
  wrong: {replace: 'float("inf")', by: "10 ** 9"}

- name: approx_with_tolerances
  module: heron
  tests: |
    import pytest
    from heron import root

    def test_roughly():
        assert root(2) == pytest.approx(1.4, rel=0.05)
        assert root(2) != pytest.approx(1.5, abs=0.01)

    def test_closely():
        assert pytest.approx(2 ** 0.5, abs=1e-9) == root(2)
  right: |
    def root(x):
        guess = x
        for _ in range(20):
            guess = (guess + x / guess) / 2
        return guess
  also_right: {replace: "20", by: "4"}
  wrong: {replace: "20", by: "3"}

- name: approx_of_collections
  module: shares
  tests: |
    from pytest import approx
    from shares import shares

    def test_sum():
        assert sum(shares("aab").values()) == approx(1)
        assert list(shares("ab").values()) == approx([0.5, 0.5])

    def test_thirds():
        assert shares("aab") == approx({"a": 0.6666667, "b": 0.3333333})
  right: |
    def shares(text):
        return {letter: text.count(letter) / len(text) for letter in text}
  wrong: {replace: "text.count(letter) / len(text)", by: "round(text.count(letter) / len(text), 4)"}

- name: warns
  module: speed
  tests: |
    import pytest
    from speed import limited, old_limited

    def test_old_name():
        with pytest.deprecated_call():
            assert old_limited(50) == 50

    def test_too_fast():
        with pytest.warns(UserWarning, match="too fast"):
            assert limited(150) == 130
  right: |
    import warnings

    def limited(speed):
        if speed > 130:
            warnings.warn("too fast")
        return min(speed, 130)

    def old_limited(speed):
        warnings.warn("use limited", DeprecationWarning)
        return limited(speed)
  wrong: {replace: 'warnings.warn("too fast")', by: 'print("too fast")'}

- name: identity_and_types
  module: copies
  tests: |
    import types
    from copies import copy_of, evens

    def test_generator():
        assert isinstance(evens(4), types.GeneratorType)
        assert list(evens(5)) == [0, 2, 4]

    def test_copy():
        grid = [[1], [2]]
        assert (copied := copy_of(grid)) == grid
        assert type(copied) is list and copied is not grid
        assert all(new is not old for new, old in zip(copied, grid))
  right: |
    def evens(limit):
        yield from range(0, limit, 2)

    def copy_of(grid):
        return [row[:] for row in grid]
  wrong: {replace: "row[:]", by: "row"}

- name: class_with_its_own_equality
  module: ratios
  tests: |
    from ratios import Ratio

    def test_equal():
        assert Ratio(1, 2) == Ratio(2, 4)
        assert Ratio(4, 2) == 2
        assert Ratio(1, 3) in [Ratio(1, 2), Ratio(2, 6)]

    def test_different():
        assert Ratio(1, 2) != Ratio(3, 4)
  right: |
    class Ratio:
        def __init__(self, top, bottom):
            self.top, self.bottom = top, bottom

        def __eq__(self, other):
            if isinstance(other, int):
                other = Ratio(other, 1)
            return self.top * other.bottom == other.top * self.bottom
  wrong: {replace: "self.top * other.bottom == other.top * self.bottom", by: "self.top // self.bottom == other.top // other.bottom"}

- name: class_with_its_own_order
  module: cards
  tests: |
    from cards import Card

    def test_order():
        assert Card("7") < Card("9") <= Card("9")

    def test_sorted():
        assert sorted([Card("A"), Card("K"), Card("7")]) == [Card("7"), Card("K"), Card("A")]
  right: |
    from functools import total_ordering

    @total_ordering
    class Card:
        def __init__(self, face):
            self.rank = "789JQKA".index(face)

        def __eq__(self, other):
            return self.rank == other.rank

        def __lt__(self, other):
            return self.rank < other.rank
  wrong: {replace: '"789JQKA".index(face)', by: "face"}

- name: dataclasses_enums_and_named_tuples
  module: pupils
  tests: |
    import dataclasses
    import pytest
    from pupils import Level, Pupil, seat

    def test_fields():
        assert Pupil("Ana") == Pupil("Ana", Level.SECONDE)
        assert dataclasses.asdict(Pupil("Ana")) == {"name": "Ana", "level": Level.SECONDE}
        assert repr(Pupil("Ana")).startswith("Pupil(name='Ana'")
        assert seat(7) == (1, 2) and seat(7).row == 1

    def test_frozen():
        with pytest.raises(dataclasses.FrozenInstanceError):
            Pupil("Ana").name = "Bob"
  right: |
    from collections import namedtuple
    from dataclasses import dataclass
    from enum import Enum

    Seat = namedtuple("Seat", "row column")

    class Level(Enum):
        SECONDE = 2

    @dataclass(frozen=True)
    class Pupil:
        name: str
        level: Level = Level.SECONDE

    def seat(number):
        return Seat(*divmod(number, 5))
  wrong: {replace: "(frozen=True)", by: ""}

- name: assertion_helper_in_another_file
  module: heaps
  tests: |
    import pytest

    pytest.register_assert_rewrite("heap_checks")

    from heap_checks import assert_is_heap
    from heaps import as_heap

    def test_size():
        assert len(as_heap([3, 1, 2])) == 3

    def test_heap():
        assert_is_heap(as_heap([5, 3, 8, 1]))
  files:
    heap_checks.py: |
      def assert_is_heap(values):
          __tracebackhide__ = True
          for index in range(1, len(values)):
              assert values[(index - 1) // 2] <= values[index]
  right: |
    def as_heap(values):
        return sorted(values)
  wrong: {replace: "sorted(values)", by: "values[::-1]"}

- name: seeded_random
  module: lottery
  tests: |
    import random
    from lottery import draw

    def test_same_seed_same_draw():
        random.seed(2024)
        expected = [random.randint(1, 49) for _ in range(5)]
        random.seed(2024)
        assert draw(5) == expected
  right: |
    import random

    def draw(count):
        return [random.randint(1, 49) for _ in range(count)]
  wrong: {replace: "[random.randint(1, 49) for _ in range(count)]", by: "[random.randint(1, 49)] * count"}

- name: inputs_drawn_without_a_seed
  module: selection
  tests: |
    import random
    import pytest
    from selection import ordered

    @pytest.mark.parametrize("size", [random.randint(30, 60) for _ in range(3)])
    def test_random_lists(size):
        values = [random.randrange(10) for _ in range(size)]
        assert ordered(list(values)) == sorted(values)
  right: |
    def ordered(values):
        result = []
        while values:
            result.append(values.pop(values.index(min(values))))
        return result
  wrong: {replace: "while values:", by: "while len(values) > 1:"}

- name: doctest_of_the_programs_examples
  module: clamp
  tests: |
    import doctest
    import clamp

    def test_examples():
        results = doctest.testmod(clamp)
        assert results.attempted >= 2
        assert results.failed == 0
  right: |
    def clamp(mark):
        """
        >>> clamp(25)
        20
        >>> clamp(-1)
        0
        """
        return max(0, min(mark, 20))
  wrong: {replace: "max(0, min(mark, 20))", by: "min(mark, 20)"}

- name: doctest_of_the_teachers_file
  module: pairs
  tests: |
    import doctest
    import pairs

    def test_session():
        failed, attempted = doctest.testfile("session.txt", globs={"swap": pairs.swap}, optionflags=doctest.ELLIPSIS)
        assert (failed, attempted) == (0, 2)
  files:
    session.txt: |
      >>> swap((1, 2))
      (2, 1)
      >>> swap((1, 2, 3))
      Traceback (most recent call last):
      ValueError: ...
  right: |
    def swap(pair):
        a, b = pair
        return b, a
  wrong: {replace: "a, b = pair", by: "a, b = pair[:2]"}
