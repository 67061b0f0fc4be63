# One test, many rows. The keys are described in ../sample_files.py.

- name: last_row_with_ids
  module: leap
  tests: |
    import pytest
    from leap import is_leap

    @pytest.mark.parametrize(
        ("year", "expected"),
        [(2023, False), (2024, True), (1900, False), (2000, True)],
        ids=["commune", "bissextile", "siècle", "quatre siècles [400]"],
    )
    def test_leap(year, expected):
        assert is_leap(year) is expected
  right: |
    def is_leap(year):
        return year % 4 == 0 and year % 100 != 0 or year % 400 == 0
  wrong: {replace: " or year % 400 == 0", by: ""}

- name: stacked
  module: gates
  tests: |
    import pytest
    from gates import xor

    @pytest.mark.parametrize("a", [False, True])
    @pytest.mark.parametrize("b", [True, False], ids=lambda b: f"b={b}")
    def test_table(a, b):
        assert xor(a, b) == (a != b)
  right: |
    def xor(a, b):
        return (a or b) and not (a and b)
  wrong: {replace: " and not (a and b)", by: ""}

- name: indirect
  module: grid
  tests: |
    import pytest
    from grid import make_grid

    @pytest.fixture
    def grid(request):
        return make_grid(request.param)

    @pytest.mark.parametrize("grid, total", [(1, 1), (3, 1)], indirect=["grid"])
    def test_one_cell_changes(grid, total):
        grid[0][0] = 1
        assert sum(map(sum, grid)) == total
  right: |
    def make_grid(size):
        return [[0] * size for _ in range(size)]
  wrong: {replace: " for _ in range(size)]", by: "] * size"}

- name: skip_called_in_one_row
  module: factorial
  tests: |
    import pytest
    from factorial import factorial

    @pytest.mark.parametrize("n, expected", [(1, 1), (-1, None), (4, 24)])
    def test_factorial(n, expected):
        if n < 0:
            pytest.skip("not in the statement")
        assert factorial(n) == expected
  right: |
    def factorial(n):
        return 1 if n <= 1 else n * factorial(n - 1)
  wrong: {replace: "n * ", by: "n + "}

- name: marks_on_rows
  module: digits
  tests: |
    import pytest
    from digits import digit_sum

    @pytest.mark.parametrize("n, expected", [
        (7, 7),
        pytest.param("abc", 0, marks=pytest.mark.skip(reason="next week")),
        pytest.param(-12, 3, marks=pytest.mark.xfail(reason="bonus")),
        pytest.param(1.5, 6, marks=[pytest.mark.skipif(True, reason="never")]),
        pytest.param(909, 18, id="three digits", marks=pytest.mark.skipif(False, reason="always")),
    ])
    def test_sum(n, expected):
        assert digit_sum(n) == expected
  right: |
    def digit_sum(n):
        return sum(int(digit) for digit in str(n))
  also_right: {replace: "str(n)", by: "str(abs(n))"}
  wrong: {replace: "str(n)", by: "set(str(n))"}

- name: on_a_class
  module: extremes
  tests: |
    import pytest
    from extremes import largest, smallest

    @pytest.mark.parametrize("values", [[1, 5, 2], [-3, -1]])
    class TestExtremes:
        def test_smallest(self, values):
            assert smallest(values) == min(values)

        def test_largest(self, values):
            assert largest(values) == max(values)
  right: |
    def smallest(values):
        return sorted(values)[0]

    def largest(values):
        best = values[0]
        for value in values:
            if value > best:
                best = value
        return best
  wrong: {replace: "best = values[0]", by: "best = 0"}

- name: on_the_module_with_the_programs_functions
  module: sums
  tests: |
    import pytest
    import sums

    pytestmark = pytest.mark.parametrize("function", [sums.by_loop, sums.by_formula])

    def test_zero(function):
        assert function(0) == 0

    def test_ten(function):
        assert function(10) == 55
  right: |
    def by_loop(n):
        return sum(range(n + 1))

    def by_formula(n):
        return n * (n + 1) // 2
  wrong: {replace: "n * (n + 1)", by: "n * (n - 1)"}

- name: generate_tests_hook
  module: primes
  tests: |
    from primes import is_prime

    def pytest_generate_tests(metafunc):
        if "square" in metafunc.fixturenames:
            metafunc.parametrize("square", [n * n for n in (4, 6, 7)])

    def test_seven():
        assert is_prime(7)

    def test_squares(square):
        assert not is_prime(square)
  right: |
    def is_prime(n):
        return n > 1 and all(n % d for d in range(2, int(n ** 0.5) + 1))
  wrong: {replace: " + 1))", by: "))"}

- name: rows_that_expect_an_exception
  module: marks
  tests: |
    from contextlib import nullcontext
    import pytest
    from marks import percent

    @pytest.mark.parametrize("mark, outcome", [
        (10, nullcontext(50)),
        (-1, pytest.raises(ValueError)),
        (21, pytest.raises(ValueError)),
    ])
    def test_percent(mark, outcome):
        with outcome as expected:
            assert percent(mark) == expected

    @pytest.mark.parametrize("mark", [])
    def test_no_rows_yet(mark):
        assert False
  right: |
    def percent(mark):
        if not 0 <= mark <= 20:
            raise ValueError(mark)
        return 5 * mark
  wrong: {replace: "not 0 <= mark <= 20", by: "mark < 0"}

- name: rows_made_of_the_programs_objects
  module: points
  tests: |
    import pytest
    from points import Point

    @pytest.mark.parametrize("point, norm", [(Point(0, 0), 0), (Point(3, 4), 5)], ids=repr)
    def test_norm(point, norm):
        assert point.norm() == norm
  right: |
    class Point:
        def __init__(self, x, y):
            self.x, self.y = x, y

        def __repr__(self):
            return f"Point({self.x}, {self.y})"

        def norm(self):
            return (self.x ** 2 + self.y ** 2) ** 0.5
  also_right: {replace: 'f"Point({self.x}, {self.y})"', by: 'f"<{self.x} ; {self.y}>"'}
  wrong: {replace: " ** 0.5", by: ""}

- name: rows_read_from_a_data_file
  module: caesar
  tests: |
    import json
    from pathlib import Path
    import pytest
    from caesar import shift

    ROWS = json.loads((Path(__file__).resolve().parent / "rows.json").read_text(encoding="utf-8"))

    @pytest.mark.parametrize("row", ROWS, ids=[row["text"] for row in ROWS])
    def test_shift(row):
        assert shift(row["text"], row["key"]) == row["coded"]
  files:
    rows.json: |
      [{"text": "ABC", "key": 1, "coded": "BCD"}, {"text": "XYZ", "key": 3, "coded": "ABC"}]
  right: |
    def shift(text, key):
        return "".join(chr((ord(letter) - 65 + key) % 26 + 65) for letter in text)
  wrong: {replace: " % 26", by: ""}

- name: subtests_fixture
  module: fizz
  tests: |
    from fizz import fizzbuzz

    def test_words(subtests):
        for n, word in [(3, "Fizz"), (15, "FizzBuzz"), (7, "7")]:
            with subtests.test("one number", n=n):
                assert fizzbuzz(n) == word
  right: |
    def fizzbuzz(n):
        word = "Fizz" if n % 3 == 0 else ""
        if n % 5 == 0:
            word += "Buzz"
        return word or str(n)
  wrong: {replace: "+=", by: "="}

- name: sub_test_after_a_skipped_one
  module: binary
  tests: |
    import unittest
    from binary import to_binary

    class TestBinary(unittest.TestCase):
        def test_numbers(self):
            for n in (-1, 0, 5):
                with self.subTest(n=n):
                    if n < 0:
                        self.skipTest("negative numbers come later")
                    self.assertEqual(to_binary(n), format(n, "b"))
  right: |
    def to_binary(n):
        bits = ""
        while n > 0:
            bits = str(n % 2) + bits
            n //= 2
        return bits or "0"
  wrong: {replace: ' or "0"', by: ""}
