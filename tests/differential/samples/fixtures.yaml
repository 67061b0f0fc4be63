# Fixtures that a teacher writes, and conftest.py. The keys are described in ../sample_files.py.

- name: params
  module: search
  tests: |
    import pytest
    from search import index_of

    @pytest.fixture(params=[[4, 7], [7, 4, 7], pytest.param(None, marks=pytest.mark.skip)], ids=["once", "twice", "none"])
    def values(request):
        return request.param

    def test_first_index(values):
        assert index_of(values, 7) == values.index(7)
  right: |
    def index_of(values, wanted):
        for index in range(len(values)):
            if values[index] == wanted:
                return index
  wrong: {replace: "range(len(values))", by: "reversed(range(len(values)))"}

- name: assertion_after_yield
  module: median
  tests: |
    import pytest
    from median import median

    @pytest.fixture
    def marks():
        values = [15, 8, 12]
        yield values
        assert values == [15, 8, 12], "the list must not change"

    def test_median(marks):
        assert median(marks) == 12
  right: |
    def median(values):
        values = sorted(values)
        return values[len(values) // 2]
  wrong: {replace: "values = sorted(values)", by: "values.sort()"}

- name: finalizer_that_asserts
  module: lines
  tests: |
    import io
    import pytest
    from lines import first_line

    @pytest.fixture
    def stream(request):
        opened = io.StringIO("un\ndeux\n")

        def check_closed():
            assert opened.closed

        request.addfinalizer(check_closed)
        return opened

    def test_first(stream):
        assert first_line(stream) == "un"
  right: |
    def first_line(stream):
        line = stream.readline()
        stream.close()
        return line.strip()
  wrong: {replace: "    stream.close()\n", by: ""}

- name: autouse
  module: quiet
  tests: |
    import pytest
    from quiet import square

    @pytest.fixture(autouse=True)
    def prints_nothing(capsys):
        yield
        assert capsys.readouterr().out == ""

    def test_square():
        assert square(3) == 9
  right: |
    def square(n):
        return n * n
  wrong: {replace: "    return", by: "    print(n * n)\n    return"}

- name: usefixtures_on_a_function
  module: shop
  tests: |
    import pytest
    import shop

    @pytest.fixture
    def prices_stay():
        before = dict(shop.PRICES)
        yield
        assert shop.PRICES == before

    @pytest.mark.usefixtures("prices_stay")
    def test_sale():
        assert shop.on_sale("pen") == 2
  right: |
    PRICES = {"pen": 4}

    def on_sale(item):
        return PRICES[item] / 2
  wrong: {replace: "return PRICES[item] / 2", by: "PRICES[item] /= 2\n    return PRICES[item]"}

- name: usefixtures_on_a_test_case
  module: total
  tests: |
    import unittest
    import pytest
    import total

    @pytest.fixture(scope="class")
    def numbers(request):
        request.cls.numbers = [1, 2, 3]

    @pytest.fixture
    def without_sum(monkeypatch):
        monkeypatch.setattr(total, "sum", lambda *_: pytest.fail("sum is not allowed"), raising=False)

    @pytest.mark.usefixtures("numbers", "without_sum")
    class TestTotal(unittest.TestCase):
        def test_total(self):
            self.assertEqual(total.total(self.numbers), 6)
  right: |
    def total(numbers):
        result = 0
        for number in numbers:
            result += number
        return result
  wrong: |
    def total(numbers):
        return sum(numbers)

- name: module_scope_is_shared
  module: waiting
  tests: |
    import pytest
    from waiting import Line

    @pytest.fixture(scope="module")
    def line():
        return Line()

    def test_one_arrives(line):
        assert line.arrive("Inès") == 1

    def test_another_arrives(line):
        assert line.arrive("Malo") == 2

    def test_the_first_leaves(line):
        assert line.leave() == "Inès"
  right: |
    class Line:
        def __init__(self):
            self.people = []

        def arrive(self, name):
            self.people.append(name)
            return len(self.people)

        def leave(self):
            return self.people.pop(0)
  wrong: {replace: "pop(0)", by: "pop()"}

- name: session_scope_asserts_at_the_very_end
  module: badges
  tests: |
    import pytest
    from badges import new_badge

    @pytest.fixture(scope="session")
    def given():
        badges = []
        yield badges
        assert len(set(badges)) == 2

    @pytest.mark.parametrize("name", ["Léa", "Léo"])
    def test_badge(name, given):
        given.append(new_badge(name))
        assert given[-1].startswith("L")

    def test_without_the_fixture():
        assert new_badge("Zoé").startswith("Z")
  right: |
    def new_badge(name):
        return name[:3].upper()
  wrong: {replace: ":3", by: ":2"}

- name: class_scope_is_renewed_for_each_class
  module: tally
  tests: |
    import pytest
    from tally import Tally

    @pytest.fixture(scope="class")
    def tally():
        return Tally()

    class TestFirst:
        def test_once(self, tally):
            assert tally.add("a") == 1

        def test_twice(self, tally):
            assert tally.add("a") == 2

    class TestSecond:
        def test_starts_again(self, tally):
            assert tally.add("a") == 1
  right: |
    class Tally:
        def __init__(self):
            self.seen = []

        def add(self, word):
            self.seen.append(word)
            return self.seen.count(word)
  wrong: {replace: "(self):\n        self.seen = []", by: "(self, seen=[]):\n        self.seen = seen"}

- name: factory_and_chain
  module: trees
  tests: |
    import pytest
    from trees import Node, height

    @pytest.fixture(name="comb")
    def comb_factory():
        def make(size):
            return Node(None, make(size - 1)) if size else None
        return make

    @pytest.fixture
    def tall(comb):
        return comb(4)

    def test_leaf(comb):
        assert height(comb(1)) == 1

    def test_tall(tall):
        assert height(tall) == 4
  right: |
    class Node:
        def __init__(self, left, right):
            self.left, self.right = left, right

    def height(tree):
        if tree is None:
            return 0
        return 1 + max(height(tree.left), height(tree.right))
  wrong: {replace: "max(", by: "min("}

- name: request_reads_marks_and_other_fixtures
  module: rounding
  tests: |
    import pytest
    from rounding import rounded

    @pytest.fixture
    def pi():
        return 3.14159

    @pytest.fixture
    def digits(request):
        mark = request.node.get_closest_marker("digits")
        return mark.args[0] if mark else 2

    def test_default(pi, digits):
        assert rounded(pi, digits) == 3.14

    @pytest.mark.digits(3)
    def test_three(request, digits):
        assert request.node.name == "test_three"
        assert rounded(request.getfixturevalue("pi"), digits) == 3.142
  right: |
    def rounded(x, digits):
        return round(x, digits)
  wrong: {replace: "round(x, digits)", by: "round(x, 2)"}

- name: overridden_in_a_class
  module: longest
  tests: |
    import pytest
    from longest import longest

    @pytest.fixture
    def words():
        return ["un", "trois"]

    def test_longest(words):
        assert longest(words) == "trois"

    class TestTie:
        @pytest.fixture
        def words(self, words):
            return words + ["seize"]

        def test_first_wins(self, words):
            assert longest(words) == "trois"
  right: |
    def longest(words):
        return max(words, key=len)
  wrong: {replace: "max(words, key=len)", by: "sorted(words, key=len)[-1]"}

- name: error_while_setting_up
  module: dates
  tests: |
    import pytest
    import dates

    @pytest.fixture
    def day():
        return dates.Day("14/07/1789")

    def test_class_exists():
        assert callable(dates.Day)

    def test_can_be_built(day):
        pass
  right: |
    class Day:
        def __init__(self, text):
            self.day, self.month, self.year = text.split("/")
  wrong: {replace: '"/"', by: '"-"'}

- name: conftest_fixtures
  module: graphs
  tests: |
    from graphs import reachable

    def test_reachable(graph):
        assert reachable(graph, "A") == {"A", "B", "C"}
  files:
    conftest.py: |
      import copy
      import pytest

      GRAPH = {"A": ["B"], "B": ["C", "A"], "C": [], "D": ["A"]}

      @pytest.fixture
      def graph():
          return copy.deepcopy(GRAPH)

      @pytest.fixture(autouse=True)
      def graph_stays(graph):
          yield
          assert graph == GRAPH
  right: |
    def reachable(graph, start):
        seen, waiting = set(), [start]
        while waiting:
            node = waiting.pop()
            if node not in seen:
                seen.add(node)
                waiting += graph[node]
        return seen
  wrong: {replace: "graph[node]", by: "graph.pop(node)"}

- name: conftest_hooks
  module: fibonacci
  tests: |
    import pytest
    from fibonacci import fibonacci

    def test_start():
        assert fibonacci(1) == 1

    def test_rule(n):
        assert fibonacci(n) == fibonacci(n - 1) + fibonacci(n - 2)

    @pytest.mark.bonus
    def test_negative():
        assert fibonacci(-2) == -1

    @pytest.mark.draft
    def test_draft():
        assert False
  files:
    conftest.py: |
      import pytest

      def pytest_configure(config):
          config.addinivalue_line("markers", "bonus: not marked")
          config.addinivalue_line("markers", "draft: not ready")

      def pytest_generate_tests(metafunc):
          if "n" in metafunc.fixturenames:
              metafunc.parametrize("n", [2, 3, 10])

      def pytest_collection_modifyitems(items):
          for item in items:
              if "bonus" in item.keywords:
                  item.add_marker(pytest.mark.skip(reason="bonus"))

      def pytest_runtest_setup(item):
          if item.get_closest_marker("draft"):
              pytest.skip("draft")
  right: |
    def fibonacci(n):
        a, b = 0, 1
        for _ in range(n):
            a, b = b, a + b
        return a
  wrong: {replace: "a, b = b, a + b", by: "a = b\n        b = a + b"}

- name: conftest_adds_an_option_and_imports_the_program
  module: dice
  tests: |
    def test_faces(student, sides):
        assert student.faces(sides) == [1, 2, 3, 4, 5, 6]
  files:
    conftest.py: |
      import pytest
      import dice

      def pytest_addoption(parser):
          parser.addoption("--sides", type=int, default=6)

      @pytest.fixture
      def sides(request):
          return request.config.getoption("--sides")

      @pytest.fixture(scope="session")
      def student():
          return dice
  right: |
    def faces(sides):
        return list(range(1, sides + 1))
  wrong: {replace: " + 1", by: ""}
