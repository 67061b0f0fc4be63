# The assertion methods of unittest.TestCase. The keys are described in ../sample_files.py.

- name: truth_and_identity
  module: empty
  tests: |
    import unittest
    from empty import first, is_empty

    class TestEmpty(unittest.TestCase):
        def test_truth(self):
            self.assertTrue(is_empty([]))
            self.assertFalse(is_empty([0]))
            self.assertNotEqual(is_empty([]), is_empty([0]))

        def test_none(self):
            self.assertIsNone(first([]))
            self.assertIsNotNone(first([0]))

        def test_identity(self):
            self.assertIsNot(is_empty([0]), None)
            self.assertIs(is_empty([]), True)
  right: |
    def is_empty(values):
        return len(values) == 0

    def first(values):
        return values[0] if values else None
  wrong: {replace: "len(values) == 0", by: "0 if values else 1"}

- name: order_and_membership
  module: divisors
  tests: |
    import unittest
    from divisors import divisors

    class TestDivisors(unittest.TestCase):
        def test_kind(self):
            self.assertIsInstance(divisors(12), (list, tuple))
            self.assertNotIsInstance(divisors(12)[0], float)

        def test_members(self):
            self.assertIn(4, divisors(12))
            self.assertNotIn(5, divisors(12))

        def test_bounds(self):
            self.assertGreater(min(divisors(12)), 0)
            self.assertGreaterEqual(len(divisors(12)), 5)
            self.assertLessEqual(min(divisors(12)), 1)
            self.assertLess(max(divisors(12)), 12)
  right: |
    def divisors(n):
        return [d for d in range(1, n) if n % d == 0]
  wrong: {replace: "(1, n)", by: "(1, n + 1)"}

- name: almost_equal
  module: disc
  tests: |
    import unittest
    from disc import area

    class TestArea(unittest.TestCase):
        def test_roughly(self):
            self.assertAlmostEqual(area(1), 3.1, delta=0.05)
            self.assertAlmostEqual(area(1), 3.14, 2)
            self.assertNotAlmostEqual(area(1), 3.2, places=2)

        def test_seven_places(self):
            self.assertAlmostEqual(first=area(1), second=3.14159265, msg="use math.pi")
  right: |
    import math

    def area(radius):
        return math.pi * radius ** 2
  wrong: {replace: "math.pi", by: "3.141592"}

- name: count_equal
  module: common
  tests: |
    import unittest
    from common import common

    class TestCommon(unittest.TestCase):
        def test_any_order(self):
            self.assertCountEqual(common([1, 2, 2, 3], [3, 2]), [3, 2])
  right: |
    def common(first, second):
        return sorted(set(first) & set(second))
  also_right: {replace: "sorted(set(first) & set(second))", by: "set(first) & set(second)"}
  wrong: {replace: "sorted(set(first) & set(second))", by: "[x for x in first if x in second]"}

- name: equality_by_type
  module: texts
  tests: |
    import unittest
    import texts

    class TestTexts(unittest.TestCase):
        maxDiff = None
        longMessage = False

        def test_containers(self):
            self.assertListEqual(texts.words("a b"), ["a", "b"])
            self.assertSequenceEqual(texts.words("a b"), ("a", "b"))
            self.assertSetEqual(texts.letters("aba"), frozenset("ab"))
            self.assertDictEqual(texts.lengths("a bc"), {"a": 1, "bc": 2})
            self.assertMultiLineEqual(texts.column("a b"), "a\nb")

        def test_tuple(self):
            self.assertTupleEqual(texts.ends("abc"), ("a", "c"))
  right: |
    def words(text):
        return text.split()

    def letters(text):
        return set(text)

    def lengths(text):
        return {word: len(word) for word in words(text)}

    def column(text):
        return "\n".join(words(text))

    def ends(text):
        return text[0], text[-1]
  wrong: {replace: "text[0], text[-1]", by: "[text[0], text[-1]]"}

- name: regex
  module: times
  tests: |
    import unittest
    from times import as_time

    class TestTime(unittest.TestCase):
        def test_shape(self):
            self.assertNotRegex(as_time(65), r"\.")
            self.assertRegex(as_time(65), r"^\d+h\d\d$")
  right: |
    def as_time(minutes):
        return f"{minutes // 60}h{minutes % 60:02}"
  wrong: {replace: ":02", by: ""}

- name: raises
  module: months
  tests: |
    import unittest
    from months import month_name

    class TestMonths(unittest.TestCase):
        def test_call_form(self):
            self.assertRaises(ValueError, month_name, 13)
            self.assertRaisesRegex(ValueError, "no month", month_name, number=0)

        def test_context(self):
            with self.assertRaises(ValueError) as caught:
                month_name(13)
            self.assertIsInstance(caught.exception.__cause__, KeyError)
  right: |
    def month_name(number):
        try:
            return {1: "janvier", 2: "février"}[number]
        except KeyError as error:
            raise ValueError("no month") from error
  wrong: {replace: " from error", by: ""}

- name: warns
  module: doses
  tests: |
    import unittest
    from doses import dose

    class TestDose(unittest.TestCase):
        def test_warns(self):
            with self.assertWarns(Warning):
                dose(200)

        def test_category(self):
            with self.assertWarnsRegex(RuntimeWarning, "heavy"):
                dose(200)
  right: |
    import warnings

    def dose(weight):
        if weight > 150:
            warnings.warn("too heavy", RuntimeWarning)
        return weight / 10
  wrong: {replace: ", RuntimeWarning", by: ""}

- name: logs
  module: division
  tests: |
    import unittest
    from division import divide

    class TestDivide(unittest.TestCase):
        def test_logs(self):
            with self.assertLogs(level="ERROR") as logs:
                divide(1, 0)
            self.assertEqual(logs.output, ["ERROR:root:division by zero"])

        def test_silent(self):
            with self.assertNoLogs(level="ERROR"):
                divide(0, 1)
  right: |
    import logging

    def divide(a, b):
        if b == 0:
            logging.error("division by zero")
            return None
        return a / b
  wrong: {replace: "b == 0", by: "a * b == 0"}

- name: own_assertion_methods
  module: magic
  tests: |
    import unittest
    from magic import Square, make_square

    class SquareCase(unittest.TestCase):
        def setUp(self):
            self.addTypeEqualityFunc(Square, self.assertSameTotal)

        def assertSameTotal(self, first, second, msg=None):
            if sum(first.rows[0]) != sum(second.rows[0]):
                raise self.failureException(msg)

        def assertMagic(self, square):
            if len({sum(line) for line in square.rows + list(zip(*square.rows))}) != 1:
                self.fail("the sums differ")

    class TestSquare(SquareCase):
        def test_total(self):
            self.assertEqual(make_square(), Square([[5, 5, 5]]))

        def test_magic(self):
            self.assertMagic(make_square())
  right: |
    class Square:
        def __init__(self, rows):
            self.rows = rows

    def make_square():
        return Square([[2, 7, 6], [9, 5, 1], [4, 3, 8]])
  wrong: {replace: "4, 3, 8", by: "3, 4, 8"}

- name: redirected_output
  module: tables
  tests: |
    import io
    import sys
    from contextlib import redirect_stdout
    from unittest import TestCase
    from tables import show_table

    class TestTable(TestCase):
        def test_with_a_context(self):
            with redirect_stdout(io.StringIO()) as screen:
                show_table(2)
            self.assertEqual(screen.getvalue().split(), ["2", "4", "6"])

        def test_by_hand(self):
            screen = sys.stdout = io.StringIO()
            try:
                show_table(3)
            finally:
                sys.stdout = sys.__stdout__
            self.assertEqual(screen.getvalue(), "3 6 9\n")
  right: |
    def show_table(n):
        print(n, 2 * n, 3 * n)
  wrong: {replace: "3 * n", by: "3 * n, sep='\\n'"}
