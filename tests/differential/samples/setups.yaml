# Set-ups, teardowns and cleanups at each level. The keys are described in ../sample_files.py.

- name: function_level
  module: doubles
  tests: |
    from doubles import doubled

    values = []

    def setup_function(function):
        values[:] = [1, 2]

    def teardown_function():
        assert values == [1, 2]

    def test_doubled():
        assert doubled(values) == [2, 4]
  right: |
    def doubled(values):
        result = list(values)
        for index in range(len(result)):
            result[index] *= 2
        return result
  wrong: {replace: "list(values)", by: "values"}

- name: method_level
  module: peek
  tests: |
    from peek import top

    class TestTop:
        def setup_method(self, method):
            self.stack = [1, 2, 3]

        def teardown_method(self):
            assert len(self.stack) == 3

        def test_top(self):
            assert top(self.stack) == 3
  right: |
    def top(stack):
        return stack[-1]
  wrong: {replace: "stack[-1]", by: "stack.pop()"}

- name: class_level
  module: lending
  tests: |
    from lending import Library

    class TestLoan:
        @classmethod
        def setup_class(cls):
            cls.library = Library(["Candide"])

        @classmethod
        def teardown_class(cls):
            assert cls.library.shelf == ["Candide"]

        def test_lend(self):
            assert self.library.lend("Candide")

        def test_give_back(self):
            assert self.library.give_back("Candide")
  right: |
    class Library:
        def __init__(self, shelf):
            self.shelf = shelf

        def lend(self, title):
            self.shelf.remove(title)
            return True

        def give_back(self, title):
            self.shelf.append(title)
            return True
  wrong: {replace: "        self.shelf.remove(title)\n", by: ""}

- name: module_level
  module: journal
  tests: |
    import journal

    def setup_module(module):
        journal.HISTORY.append("start")

    def teardown_module(module):
        assert journal.HISTORY == ["start", 3, 7]

    def test_small():
        assert journal.add(1, 2) == 3

    def test_large():
        assert journal.add(3, 4) == 7
  right: |
    HISTORY = []

    def add(a, b):
        HISTORY.append(a + b)
        return a + b
  wrong: {replace: "append(a + b)", by: "insert(0, a + b)"}

- name: unittest_tear_down
  module: merge
  tests: |
    import unittest
    from merge import merged

    class TestMerge(unittest.TestCase):
        def setUp(self):
            self.first = {"a": 1}

        def tearDown(self):
            self.assertEqual(self.first, {"a": 1})

        def test_merge(self):
            self.assertEqual(merged(self.first, {"b": 2}), {"a": 1, "b": 2})
  right: |
    def merged(first, second):
        result = first.copy()
        result.update(second)
        return result
  wrong: {replace: ".copy()", by: ""}

- name: unittest_tear_down_class
  module: memo
  tests: |
    import unittest
    from memo import square

    class TestMemo(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            cls.known = {}

        @classmethod
        def tearDownClass(cls):
            assert cls.known == {2: 4, 3: 9}

        def test_two(self):
            self.assertEqual(square(2, self.known), 4)

        def test_three(self):
            self.assertEqual(square(3, self.known), 9)
  right: |
    def square(n, known):
        if n not in known:
            known[n] = n * n
        return known[n]
  wrong: {replace: "known[n] = n * n", by: "known = {n: n * n}"}

- name: unittest_tear_down_module
  module: visits
  tests: |
    import unittest
    import visits

    def setUpModule():
        visits.count = 100

    def tearDownModule():
        if visits.count != 102:
            raise AssertionError("each visit counts")

    class TestFirst(unittest.TestCase):
        def test_welcome(self):
            self.assertEqual(visits.welcome("Ana"), "Bonjour Ana")

    class TestSecond(unittest.TestCase):
        def test_welcome(self):
            self.assertEqual(visits.welcome("Bob"), "Bonjour Bob")
  right: |
    count = 0

    def welcome(name):
        global count
        count += 1
        return "Bonjour " + name
  wrong: {replace: "+= 1", by: "= 1"}

- name: cleanup_that_asserts
  module: backwards
  tests: |
    import contextlib
    import io
    import unittest
    from backwards import backwards

    class TestBackwards(unittest.TestCase):
        def test_backwards(self):
            screen = self.enterContext(contextlib.redirect_stdout(io.StringIO()))
            values = [1, 2, 3]
            self.addCleanup(self.assertListEqual, values, [1, 2, 3])
            self.assertEqual(backwards(values), [3, 2, 1])
            self.assertEqual(screen.getvalue(), "")
  right: |
    def backwards(values):
        return values[::-1]
  wrong: {replace: "return values[::-1]", by: "values.reverse()\n    return values"}

- name: class_cleanup_that_asserts
  module: stock
  tests: |
    import unittest
    from stock import available

    def check_unchanged(stock):
        assert stock == {"pen": 2}

    class TestStock(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            cls.stock = {"pen": 2}
            cls.addClassCleanup(check_unchanged, cls.stock)

        def test_absent(self):
            self.assertEqual(available(self.stock, "ink"), 0)
  right: |
    def available(stock, item):
        return stock.get(item, 0)
  wrong: {replace: ".get(", by: ".setdefault("}
