# Which tests a file holds, and the order in which they run. The keys are described in ../sample_files.py.

- name: plain_functions
  module: stats
  tests: |
    from stats import mean

    def test_one_mark():
        assert mean([12]) == 12

    def test_half_point():
        assert mean([12, 13]) == 12.5, "la moyenne n'est pas toujours entière"
  right: |
    def mean(marks):
        return sum(marks) / len(marks)
  wrong: {replace: " / ", by: " // "}

- name: class_inside_try
  module: signs
  tests: |
    import unittest
    import signs

    class TestPositive(unittest.TestCase):
        def test_three(self):
            self.assertEqual(signs.sign(3), 1)

    try:
        from signs import sign

        class TestZero(unittest.TestCase):
            def test_zero(self):
                self.assertEqual(sign(0), 0)
    except ImportError:
        pass
  right: |
    def sign(n):
        if n == 0:
            return 0
        return 1 if n > 0 else -1
  wrong: {replace: "return 0", by: "return 1"}

- name: class_and_function_inside_if
  module: clock
  tests: |
    import sys
    from clock import next_hour

    def test_morning():
        assert next_hour(8) == 9

    if sys.version_info >= (3, 8):
        class TestMidnight:
            def test_wraps(self):
                assert next_hour(23) == 0
    else:
        def test_old_python():
            assert False
  right: |
    def next_hour(hour):
        return (hour + 1) % 24
  wrong: {replace: "% 24", by: "% 25"}

- name: nested_classes
  module: words
  tests: |
    from words import count_words

    class TestCount:
        def test_two(self):
            assert count_words("bon jour") == 2

        class TestSpaces:
            class TestRepeated:
                def test_two_spaces(self):
                    assert count_words("bon  jour") == 2
  right: |
    def count_words(text):
        return len(text.split())
  wrong: {replace: "split()", by: "split(' ')"}

- name: base_class_in_a_helper
  module: ordering
  tests: |
    import ordering
    from sort_checks import SortChecks

    class TestInsertion(SortChecks):
        sort = staticmethod(ordering.ordered)

        def test_small(self):
            assert self.sort([2, 1]) == [1, 2]
  files:
    sort_checks.py: |
      class SortChecks:
          def test_keeps_repeats(self):
              assert self.sort([2, 1, 2]) == [1, 2, 2]
  right: |
    def ordered(values):
        return sorted(values)
  wrong: {replace: "sorted(values)", by: "sorted(set(values))"}

- name: test_case_base_in_a_helper
  module: pile
  tests: |
    import common_checks
    from pile import Stack

    class TestStack(common_checks.Container):
        __test__ = True
        make = Stack

        def test_push(self):
            stack = Stack()
            stack.push(1)
            self.assertEqual(stack.items[-1], 1)
  files:
    common_checks.py: |
      import unittest

      class Container(unittest.TestCase):
          __test__ = False

          def test_two_are_independent(self):
              first, second = self.make(), self.make()
              first.push(5)
              self.assertEqual(second.items, [])
  right: |
    class Stack:
        def __init__(self):
            self.items = []

        def push(self, item):
            self.items.append(item)
  wrong: {replace: "def __init__(self):\n        self.items = []", by: "items = []"}

- name: tests_imported_from_a_helper
  module: vowels
  tests: |
    from last_year import *
    from vowels import count_vowels

    def test_lower_case():
        assert count_vowels("python") == 2
  files:
    last_year.py: |
      import vowels

      def test_upper_case():
          assert vowels.count_vowels("PYTHON") == 2
  right: |
    def count_vowels(text):
        return sum(letter in "aeiouy" for letter in text.lower())
  wrong: {replace: ".lower()", by: ""}

- name: mixin_shared_by_two_classes
  module: powers
  tests: |
    import unittest
    import powers

    class PowerChecks:
        def test_cube(self):
            self.assertEqual(self.power(2, 3), 8)

        def test_zero(self):
            self.assertEqual(self.power(5, 0), 1)

    class Iterative(PowerChecks, unittest.TestCase):
        power = staticmethod(powers.iterative)

    class Recursive(PowerChecks, unittest.TestCase):
        power = staticmethod(powers.recursive)
  right: |
    def iterative(x, n):
        result = 1
        for _ in range(n):
            result *= x
        return result

    def recursive(x, n):
        if n == 0:
            return 1
        return x * recursive(x, n - 1)
  wrong: {replace: "if n == 0:\n        return 1", by: "if n <= 1:\n        return x"}

- name: methods_made_by_a_loop
  module: roman
  tests: |
    import unittest
    from roman import to_roman

    class TestRoman(unittest.TestCase):
        def test_one(self):
            self.assertEqual(to_roman(1), "I")

    def make_test(number, text):
        def test(self):
            self.assertEqual(to_roman(number), text)
        return test

    for number, text in [(3, "III"), (4, "IV"), (16, "XVI")]:
        setattr(TestRoman, f"test_{number}", make_test(number, text))
  right: |
    def to_roman(number):
        text = ""
        for value, letters in [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]:
            text += letters * (number // value)
            number %= value
        return text
  wrong: {replace: '(4, "IV"), ', by: ""}

- name: functions_and_classes_made_by_a_loop
  module: parity
  tests: |
    import unittest
    from parity import is_odd

    for n in (1, 3):
        def check(n=n):
            assert is_odd(n)
        globals()[f"test_odd_{n}"] = check

    for name, n in [("Zero", 0), ("Ten", 10)]:
        methods = {"test_even": lambda self, n=n: self.assertFalse(is_odd(n))}
        globals()["Test" + name] = type("Test" + name, (unittest.TestCase,), methods)
  right: |
    def is_odd(n):
        return n % 2 == 1
  wrong: {replace: "n % 2 == 1", by: "n % 2 == 1 or n == 0"}

- name: what_is_not_a_test_does_not_run
  module: halves
  tests: |
    from halves import half

    test_values = [2, 5]

    def test_half():
        assert False, "the next definition replaces this one"

    def test_half():
        assert half(test_values[0]) == 1

    def check_unused():
        assert False

    class Drafts:
        def test_draft(self):
            assert False

    class TestSwitchedOff:
        __test__ = False

        def test_draft(self):
            assert False

    def testWithoutUnderscore():
        assert half(test_values[1]) == 2.5
  right: |
    def half(n):
        return n / 2
  wrong: {replace: "/", by: "//"}

- name: static_and_class_methods
  module: initials
  tests: |
    from initials import initials

    class TestInitials:
        name = "Ada Lovelace"

        @classmethod
        def test_two_names(cls):
            assert initials(cls.name) == "AL"

        @staticmethod
        def test_lower_case():
            assert initials("alan turing") == "AT"
  right: |
    def initials(name):
        return "".join(word[0] for word in name.split()).upper()
  wrong: {replace: ".upper()", by: ""}

- name: decorated_tests_with_french_names
  module: prix
  tests: |
    # -*- coding: utf-8 -*-
    import functools
    from prix import étiquette

    def barème(points):
        def décorer(test):
            @functools.wraps(test)
            def noté(*args, **kwargs):
                print(f"{points} points")
                return test(*args, **kwargs)
            return noté
        return décorer

    def test_symbole():
        assert étiquette(2).endswith("€")

    @barème(2)
    def test_virgule_décimale(capsys):
        """Le prix s'écrit « 2,50 € »."""
        assert étiquette(2.5) == "2,50 €"
  right: |
    def étiquette(prix):
        return f"{prix:.2f} €".replace(".", ",")
  wrong: {replace: '.replace(".", ",")', by: ""}

- name: functions_depend_on_their_order
  module: tickets
  tests: |
    from tickets import take, reset

    def test_z_first():
        assert take() == 1

    def test_m_second():
        assert take() == 2

    def test_b_reset():
        assert reset() is None

    def test_a_after_reset():
        assert take() == 1
  right: |
    last = 0

    def take():
        global last
        last += 1
        return last

    def reset():
        global last
        last = 0
  wrong: {replace: "global last\n    last = 0", by: "last = 0"}

- name: methods_run_in_alphabetical_order
  module: bank
  tests: |
    import unittest
    from bank import Account

    class TestStory(unittest.TestCase):
        account = Account()

        def test_2_withdraw(self):
            self.account.add(-30)
            self.assertEqual(self.account.balance, 70)

        def test_1_deposit(self):
            self.account.add(100)
            self.assertEqual(self.account.balance, 100)
  right: |
    class Account:
        def __init__(self):
            self.balance = 0

        def add(self, amount):
            self.balance += amount
  wrong: {replace: "+=", by: "="}

- name: state_leaks_from_one_test_to_the_next
  module: basket
  tests: |
    from basket import with_item

    def test_apple():
        assert with_item("apple") == ["apple"]

    def test_pear():
        assert with_item("pear") == ["pear"]
  right: |
    def with_item(item, items=None):
        return (items or []) + [item]
  wrong: |
    def with_item(item, items=[]):
        items.append(item)
        return items

- name: unittest_main_at_the_end
  module: gcd
  tests: |
    import unittest
    from gcd import *

    class GcdTest(unittest.TestCase):
        def test_common(self):
            self.assertEqual(gcd(12, 18), 6)

        def test_zero(self):
            self.assertEqual(gcd(0, 7), 7)

    if __name__ == "__main__":
        unittest.main(verbosity=2)
  right: |
    def gcd(a, b):
        while b:
            a, b = b, a % b
        return a
  wrong: {replace: "    while b:", by: "    while a and b:"}

- name: run_test_method_and_pytest_main_at_the_end
  module: mirror
  tests: |
    import sys
    import unittest
    import pytest
    from mirror import is_palindrome

    def test_kayak():
        assert is_palindrome("kayak")

    class NotAPalindrome(unittest.TestCase):
        def runTest(self):
            self.assertFalse(is_palindrome("test"))

    if __name__ == "__main__":
        sys.exit(pytest.main([__file__, "-v"]))
  right: |
    def is_palindrome(word):
        return word == word[::-1]
  wrong: {replace: "word == word[::-1]", by: "word[0] == word[-1]"}

- name: the_program_has_tests_of_its_own
  module: triple
  tests: |
    from triple import *

    def test_two():
        assert triple(2) == 6
  right: |
    def triple(n):
        return 3 * n
  also_right: |
    def triple(n):
        return n + n + n

    def test_mine():
        assert triple(1) == 3
  wrong: |
    def triple(n):
        return 3

    def test_two():
        assert triple(1) == 3
