# Tests that are skipped, or expected to fail. The keys are described in ../sample_files.py.

- name: skip_and_skipif
  module: absolute
  tests: |
    import sys
    import pytest
    from absolute import absolute

    @pytest.mark.skip
    def test_bare_skip():
        assert False

    @pytest.mark.skipif(sys.platform == "amiga" or sys.version_info >= (3,), reason="old")
    class TestOld:
        def test_old(self):
            assert False

    def test_positive():
        assert absolute(2) == 2

    @pytest.mark.skipif("sys.version_info < (3, 6)")
    def test_negative():
        assert absolute(-2) == 2
  right: |
    def absolute(x):
        return x if x > 0 else -x
  wrong: {replace: "-x", by: "x"}

- name: optional_function_is_tested_if_present
  module: circle
  tests: |
    import pytest
    import circle

    def test_diameter():
        assert circle.diameter(2) == 4

    @pytest.mark.skipif(not hasattr(circle, "radius"), reason="optional question")
    def test_radius():
        assert circle.radius(5) == 2.5
  right: |
    def diameter(radius):
        return 2 * radius
  also_right: |
    def diameter(radius):
        return 2 * radius

    def radius(diameter):
        return diameter / 2
  wrong: |
    def diameter(radius):
        return 2 * radius

    def radius(diameter):
        return diameter // 2

- name: failure_before_a_skip
  module: cube
  tests: |
    import pytest
    from cube import cube

    def test_one():
        assert cube(1) == 1

    def test_unfinished():
        assert cube(2) == 8
        pytest.skip("the rest is for next week")
        assert cube("2") == 8
  right: |
    def cube(n):
        return n ** 3
  wrong: {replace: "3", by: "2"}

- name: importorskip
  module: thirds
  tests: |
    import pytest

    thirds = pytest.importorskip("thirds")

    def test_with_an_absent_package():
        pytest.importorskip("package_of_our_school")
        assert False

    def test_exact():
        fractions = pytest.importorskip("fractions")
        assert thirds.third(1) == fractions.Fraction(1, 3)
  right: |
    from fractions import Fraction

    def third(n):
        return Fraction(n, 3)
  wrong: {replace: "Fraction(n, 3)", by: "n / 3"}

- name: xfail_may_pass_or_fail
  module: anagrams
  tests: |
    import pytest
    from anagrams import are_anagrams

    @pytest.mark.xfail(reason="bonus")
    def test_capitals():
        assert are_anagrams("Chien", "niche")

    @pytest.mark.xfail(run=False)
    def test_never_run():
        while True:
            pass

    def test_accents():
        pytest.xfail("not asked")
        assert False

    @pytest.mark.xfail(False, reason="this condition does not hold")
    def test_repeats():
        assert not are_anagrams("aab", "abb")
  right: |
    def are_anagrams(a, b):
        return sorted(a.lower()) == sorted(b.lower())
  also_right: |
    def are_anagrams(a, b):
        return sorted(a) == sorted(b)
  wrong: |
    def are_anagrams(a, b):
        return set(a.lower()) == set(b.lower())

- name: xfail_strict
  module: passwords
  tests: |
    import pytest
    from passwords import is_strong

    def test_strong():
        assert is_strong("cheval-42-agrafe")

    @pytest.mark.xfail(strict=True)
    def test_short():
        assert is_strong("a1")
  right: |
    def is_strong(password):
        return len(password) >= 12 and not password.isalpha()
  wrong: {replace: " and ", by: " or "}

- name: xfail_raises
  module: inverse
  tests: |
    import pytest
    from inverse import inverse

    def test_two():
        assert inverse(2) == 0.5

    @pytest.mark.xfail(raises=ZeroDivisionError)
    def test_zero():
        inverse(0)
  right: |
    def inverse(x):
        return 1 / x
  wrong: {replace: "    return", by: "    if x == 0:\n        raise ValueError(x)\n    return"}

- name: unittest_skips
  module: temperature
  tests: |
    import unittest
    from temperature import to_fahrenheit

    @unittest.skip("next term")
    class TestKelvin(unittest.TestCase):
        def test_zero(self):
            self.fail()

    class TestNoSensor(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            raise unittest.SkipTest("no sensor")

        def test_sensor(self):
            self.fail()

    class TestFahrenheit(unittest.TestCase):
        def test_freezing(self):
            self.assertEqual(to_fahrenheit(0), 32)

        @unittest.skipIf(True, "always")
        def test_text(self):
            self.fail()

        @unittest.skipUnless(callable(to_fahrenheit), "never")
        def test_boiling(self):
            self.assertEqual(to_fahrenheit(100), 212)
  right: |
    def to_fahrenheit(celsius):
        return celsius * 9 / 5 + 32
  wrong: {replace: "9 / 5", by: "5 / 9"}

- name: expected_failure
  module: triangles
  tests: |
    import unittest
    from triangles import is_triangle

    class TestTriangle(unittest.TestCase):
        def test_right_angled(self):
            self.assertTrue(is_triangle(3, 4, 5))

        @unittest.expectedFailure
        def test_flat(self):
            self.assertTrue(is_triangle(1, 2, 3))
  right: |
    def is_triangle(a, b, c):
        return 2 * max(a, b, c) < a + b + c
  wrong: {replace: "<", by: "<="}

- name: filterwarnings_makes_an_error
  module: area
  tests: |
    import pytest
    from area import square_area

    @pytest.mark.filterwarnings("error::DeprecationWarning")
    def test_area():
        assert square_area(3) == 9
  right: |
    import warnings

    def rectangle_area(width, height):
        return width * height

    def old_area(width, height):
        warnings.warn("use rectangle_area", DeprecationWarning)
        return width * height

    def square_area(side):
        return rectangle_area(side, side)
  wrong: {replace: "rectangle_area(side", by: "old_area(side"}
