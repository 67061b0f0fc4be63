"""An explanation names the mistake that made the case fail, and no other that the source may hold."""

import sys
import textwrap

import pytest

from grader.grading.explain import inquiry
from tests.grading.mistakes import ADDS, STEPS, TWICE, against, f, in_class, limited, script
from tests.support import DOUBLE, bundled

TREE = """
class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
"""
SEARCH = """
def find(node, key):
    if node is None:
        return None
    if key == node.key:
        return node.key
    if key < node.key:
        return find(node.left, key)
    return find(node.right, key)
"""
FACTORIAL = "def f(n):\n    if n == 0:\n        return 1\n    return n * f(n - 1)\n"
RAISES_LIMIT = "import sys\nsys.setrecursionlimit(10**8)\n"
RETRIES = "while True:\n    try:\n        a = int(input())\n        b = int(input())\n        c = int(input())\n"
RETRIES += "        break\n    except:\n        print('Again')\nprint(a + b)\n"


def in_tree(code):
    return TREE + code, TREE + SEARCH, 'show("find(Node(5, Node(2), Node(8)), 2)")'


def on_list(reference, *lines):
    return against(reference, f(*lines), 'show("f([3, 1, 2])")')


# Each row has a program, the rule and the line of its explanation, and words that the explanation holds.
ROWS = {
    "a hole in another function": (f("return 3") + "def g(n):\n    ...\n", "value", None, ""),
    "a hole in a branch not taken": (f("if n > 9999:", "    ...", "return 3"), "value", None, ""),
    "a hole in a branch taken": (f("if n < 9:", "    ...", "return 3"), "hole", 3, ""),
    "dots left above the student's code": (f("...", "return 3"), "value", None, ""),
    "a hole in a helper": ("def g(n):\n    ...\n" + f("return 2 * g(n)"), "hole", 2, ""),
    "a hole in a constant": ("TWO = ...\n" + f("return TWO * n"), "hole", 1, ""),
    "a hole beside another error": (f("k = ...", "return n / 0"), "division_by_zero", 3, ""),
    "a hole in the endless loop": (limited(STEPS, f("while n:", "    ...")), "hole", 3, ""),
    "a loop that prints": (f("while True:", "    print('x' * 999)"), "loop_repeats", 2, "never ends"),
    "a loop that prints a count": (f("while n > 0:", "    print(n, 'x' * 99)", "    n += 1"), "loop_endless", 2, "`n`"),
    "a loop that fills a list": (
        limited(STEPS, f("t, seen = [1], []", "while t:", "    seen.append(t[0])")),
        "loop_repeats",
        3,
        "`len(t)` stays at `1`",
    ),
    "a bisection that is stuck": (
        limited(STEPS, f("low, high = 0, 99", "while low < high:", "    low = (low + high) // 2")),
        "loop_repeats",
        3,
        "`low` stays at `98`",
    ),
    "a loop that swings": (limited(STEPS, f("while n:", "    n = -n")), "loop_repeats", 2, ""),
    "an inner loop": (
        limited(STEPS, f("while n < 9:", "    k = 1", "    while k:", "        k = min(k, 5)", "    n += 1")),
        "loop_repeats",
        4,
        "",
    ),
    "a loop that is only slow": (limited(STEPS, f("while n < 10**7:", "    n += 1")), "steps", None, "cheaper"),
    "a slow loop over an iterator": (
        limited(STEPS, f("ones = (1 for _ in range(10**7))", "while next(ones, 0):", "    pass")),
        ("loop_endless", "stopped_in_loop"),
        3,
        "",
    ),
    "a slow recursion": (
        against("return 1", f("return n < 2 or f(n - 1) + f(n - 2)"), 'show("f(40)")', STEPS),
        "steps",
        None,
        "cheaper",
    ),
    "print in a method": (in_class("def size(self):", "    print(1)"), "print_for_return", 3, "`size`"),
    "print before return None": (f("print(2 * n)", "return None"), "print_for_return", 2, ""),
    "print in one branch": (f("if n > 9:", "    return 2 * n", "print(2 * n)"), "print_for_return", 4, ""),
    "print, then break": (f("for k in [2, 3]:", "    print(k * n)", "    break"), "print_for_return", 3, ""),
    "print in a helper": ("def g(n):\n    print(n)\n" + f("return 2 * g(n)"), "print_for_return", 2, "`g`"),
    "return print": (f("return print(2 * n)"), "print_for_return", 2, ""),
    "a docstring at the end": (f("if n > 9:", "    return 2 * n", '"""Double."""'), "end_without_return", 1, ""),
    "a print for debugging": (f("print('start')", "if n > 9:", "    return 2 * n"), "end_without_return", 3, ""),
    "a method that rightly returns nothing": (
        (
            "class Box:\n    def put(self):\n        pass\n    def size(self):\n        print(1)\n",
            "class Box:\n    def put(self):\n        pass\n    def size(self):\n        return 1\n",
            'show("b = Box()\\n[b.put(), b.size()]")',
        ),
        "print_for_return",
        5,
        "`size`",
    ),
    "a deep factorial": (
        against("import math; return math.factorial(n)", FACTORIAL, 'show("f(2000)")'),
        "recursion_too_deep",
        4,
        "",
    ),
    "a deep sum of a list": (
        against("return sum(n)", f("return n[0] + f(n[1:]) if n else 0"), 'show("f([1] * 1500)")'),
        "recursion_too_deep",
        2,
        "",
    ),
    "a base case that is stepped over": (FACTORIAL.replace("- 1", "- 2"), "recursion", 4, "to `-39997`"),
    "a call with the same argument": (f("return f(n)"), "recursion", 2, "`n` stays at `1`"),
    "two functions that call each other": (f("return g(n)") + "def g(n): return f(n)\n", "recursion", ..., ""),
    "no base case under a raised limit": (
        limited("limits: {steps: 50000}", RAISES_LIMIT + f("return f(n + 1)")),
        "recursion",
        4,
        "",
    ),
    "a reversed comparison in a tree": (in_tree(SEARCH.replace("<", ">")), "none_from_return", 8, ""),
    "no base case in a tree": (
        in_tree(SEARCH.replace("<", ">").replace("node is None", "False")),
        "none_from_expression",
        13,
        "`node.right`",
    ),
    "a walk past the last node": (
        in_tree("def find(node, key):\n    while node.key != key:\n        node = node.right\n"),
        "none_from_expression",
        7,
        "`node.right`",
    ),
    "a sort in another function": (
        f("if n > 9:", "    return 1") + "def g(t):\n    return t.sort()\n",
        "end_without_return",
        2,
        "",
    ),
    "a sort that is passed on": (on_list("return 1", "t = n.sort()", "u = t", "return u[0]"), "in_place", 2, ""),
    "a helper that ends without return": (
        "def g(n):\n    if n > 9:\n        return n\n" + f("return 2 * g(n)"),
        "end_without_return",
        2,
        "`g`",
    ),
    "two carets": (against("return 25", f("return (3 ^ 2) + (4 ^ 2)")), "caret_for_power", 2, "`**`"),
    "a caret that is meant": (f("return (n ^ 1) + 7"), "value", None, ""),
    "a decimal comma in a product": (against("return 1.5", f("return n * 1,5")), "decimal_comma", 2, ""),
    "a decimal comma that raises": (against("return 13.5", f("k = 12,5", "return k + n")), "decimal_comma", 2, ""),
    "a pair that is meant": (against("return 1, 3", f("return 1,2")), "value", None, ""),
    "x between names": (f("return n x n"), "operator_word", 2, "`*`"),
    "mod in a test": (f("if n mod 2 == 0:", "    pass"), "operator_word", 2, "`%`"),
    "a variable called x": (f("for x in range 3:", "    pass"), "syntax", 2, ""),
    "a bad test after elif": (f("if n:", "    pass", "elif n >:", "    pass"), "syntax", 4, ""),
    "input plus one": (script(ADDS, "print(input() + 1)\n", "1\n2\n"), "input_is_text", 1, ""),
    "input in a range": (script(ADDS, "n = input()\nfor i in range(n):\n    pass\n", "1\n2\n"), "input_is_text", 1, ""),
    "input that was converted": (
        script(ADDS, "n = input()\nn = int(n)\nprint('a' + n)\n", "1\n2\n"),
        "types_mixed",
        3,
        "",
    ),
    "a retry loop past the input": (script(ADDS, RETRIES, "1\n2\n"), "input_ran_out", 3, "2 lines"),
    "a function that reads too much": (
        against("return input()", f("input()", "return input()"), 'show("f(1)").stdin("a\\n")'),
        "input_of_one_line",
        3,
        "",
    ),
    "a last pause": (script(ADDS, "input()\ninput()\ninput('Press Enter')\n", "1\n2\n"), "nothing_printed", None, ""),
    "a default that the program's own call filled": (
        against("return [n]", "def f(n, seen=[]):\n    seen += [n]\n    return seen\nprint(f(9))\n"),
        "shared_default",
        1,
        "`seen`",
    ),
    "a default that does no harm": (
        against("return n", "def f(n, seen=[]):\n    return 7\n", TWICE),
        "value",
        None,
        "",
    ),
    "a global count": (
        against("return n", "total = 0\n" + f("global total", "total += n", "return total"), TWICE),
        "shared_global",
        1,
        "`total`",
    ),
    "a builtin hidden in another function": (
        "def g():\n    sum = 0\n" + f("abs = [1]", "return abs(n)"),
        "builtin_hidden",
        4,
        "",
    ),
    "a return in a loop that is not run": (
        f("return 3") + "def g(t):\n    for k in t:\n        return 1\n",
        "value",
        None,
        "",
    ),
    "both branches return": (
        on_list(
            "return True", "for k in n:", "    if k == 2:", "        return True", "    else:", "        return False"
        ),
        "return_in_loop",
        6,
        "",
    ),
    "rows that are shared and never changed": (against("return [[1]]", f("return [[0]] * 1")), "value", None, ""),
    "a removal that skips nothing": (
        on_list("return [3]", "for k in n:", "    if k == 2:", "        n.remove(k)", "return n"),
        "length",
        None,
        "",
    ),
    "a module that is not imported": (f("return turtle.Pen()"), "import_missing", 2, "import turtle"),
    "a list named like a module": (f("queue.append(n)"), "name_unknown", 2, ""),
    "a name like a builtin's": (f("return lst"), "name_unknown", 2, ""),
    "a name as like a parameter as a variable": ("def f(date):\n    days = 0\n    return day\n", "name_unknown", 3, ""),
    "a misspelt counter": (f("counter = 0", "conter += n"), "name_misspelt", 3, "`counter`"),
    "a loop over an element": (f("for k in [n]:", "    for j in k:", "        pass"), "not_a_collection", 3, ""),
    "a boolean in lower case": (f("return true"), "name_misspelt", 2, "`True`"),
    "the student's own ValueError": (f("raise ValueError('not found')"), "raised", 2, ""),
    "a row that was not split": (
        f("import csv", "for row in csv.reader(['Ada;36']):", "    return row[1]"),
        "columns_not_split",
        4,
        "`;`",
    ),
    "a long header that was not split": (
        f(
            "import csv",
            "for row in csv.DictReader(['field,' * 20 + 'age', '1'], delimiter=';'):",
            "    return row['age']",
        ),
        "columns_not_split",
        4,
        "`,`",
    ),
}


def explained(grade, program):
    report = grade(program) if isinstance(program, str) else grade(*program)
    return report.detail.explanation


@pytest.mark.parametrize("row", ROWS)
def test_the_explanation_is_about_what_made_the_case_fail(grade, row):
    program, rule, line, words = ROWS[row]
    explanation = explained(grade, program)
    assert explanation.rule in ([rule] if isinstance(rule, str) else rule), explanation.text.en
    assert words in explanation.text.en
    if rule != "steps" and line is not ...:  # These stop on any line of a loop or a recursion.
        assert explanation.line == line


def test_a_mistake_is_found_beside_a_definition_that_python_cannot_read(grade):
    report = grade(f("n == 2 * n", "return n") + "def g(:\n")
    explanations = [case.detail.explanation for case in report.cases if case.detail]
    assert report.verdict == "syntax"
    assert ("comparison_statement", 2) in [(explanation.rule, explanation.line) for explanation in explanations]


def test_an_error_inside_the_given_code_is_not_blamed_on_the_calling_line(grade):
    report = grade(f("return 2 * half(0)"), preamble_py="def half(n):\n    return 1 / n\n")
    assert (report.detail.explanation.rule, report.line) == ("inside_a_call", 2)


def test_dots_count_as_a_hole_until_code_is_written_beside_them(grade):
    starter = f("total = 0", "...", "return total")
    assert grade(starter, starter_py=starter).detail.explanation.rule == "hole"
    assert grade(f("total = 0", "...", "total = 3", "return total"), starter_py=starter).line is None


@pytest.mark.not_quick
def test_an_endless_first_part_is_not_blamed_on_the_untouched_second(engine):
    exercise = bundled("sortie-dfs")
    search = """
        pile = [(1, 1)]
        while pile:
            i, j = pile.pop()
            pile += lab[i][j][:1]
        return False
    """
    code = exercise.starter.replace("    ...", textwrap.indent(textwrap.dedent(search).strip(), "    "), 1)
    report = engine.run(exercise, code)
    assert (report.detail.explanation.rule, report.line) == ("loop_repeats", 4)
    assert report.cases[-2].detail.explanation.rule == "hole"


@pytest.mark.not_quick
def test_a_wall_that_is_read_and_never_removed_is_an_endless_loop(engine):
    exercise = bundled("kruskal-rapide")
    assert "murs.pop()" in exercise.solution
    explanation = engine.run(exercise, exercise.solution.replace("murs.pop()", "murs[-1]")).detail.explanation
    assert explanation.rule in ("loop_repeats", "loop_frozen")
    assert "never ends" in explanation.text.en


def test_a_drawing_returned_for_a_maze_is_named_with_its_line(engine):
    exercise = bundled("kruskal")
    code = exercise.solution.replace("return lab", "return dessin_console(lab)")
    report = engine.run(exercise, code)
    assert "`labyrinthe` returns a value of type `str`" in report.message.en
    assert "return dessin_console" in code.split("\n")[report.line - 1]


def test_a_second_run_of_a_hidden_case_tells_the_student_nothing(grade):
    report = grade(f("if n < 100:", "    return 2 * n", "while n != 0:", "    n += 1"), front=STEPS)
    assert "7351" in report.message.en
    assert "735" not in report.for_student(reveal=False).to_json()


def test_a_case_that_does_not_lead_is_not_run_again(grade, monkeypatch):
    asked, run = [], inquiry.Inquiry._run
    monkeypatch.setattr(inquiry.Inquiry, "_run", lambda self, *rest: asked.append(run(self, *rest)) or asked[-1])
    grade(f("if n < 0:", "    return 0"))
    assert sum(outcome is not None for outcome in asked) == 1


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Python reads these quotes from 3.12 on")
@pytest.mark.parametrize("line", ["print(f'{d['s']} m')", 'x = f"a {", ".join(t)}"', 'x = f"{g("a")}"'])
def test_quotes_inside_an_f_string_are_named(grade, line):
    assert grade(DOUBLE.replace("return", f"{line}\n    return")).detail.explanation.rule == "f_string_quotes"
