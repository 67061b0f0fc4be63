"""What a ban covers and spares, and what an import costs. Each test tries many programs on one exercise."""

import textwrap

import pytest

from tests.support import BOTH_SANDBOXES, DOUBLE

pytestmark = BOTH_SANDBOXES


def using(expression, before=""):
    """Return a right program that evaluates `expression` on its line 2. What comes `before` the cases follows it."""
    return f"def f(n):\n    {expression}\n    return n + n\n{textwrap.dedent(before)}\n"


def assert_refused(report, name, line=2):
    assert (report.verdict, report.line) == ("forbidden", line)
    assert f"`{name}`" in report.message.en


UNUSED_IMPORTS = [
    "import scipy as np, socket",
    "import seaborn.objects as plt\nimport xml.etree.ElementTree",
    "import numpy as np\nimport matplotlib.pyplot as plt\nfrom PIL import Image",
    "import math.extras\nassert math.sqrt(4) == 2",
    "from tkinter import *\nassert len('a') == 1",
    "from math import sqrt\nfrom scipy import *\nassert sqrt(4) == 2",
    "from pygame import *\nfrom math import *\nassert sqrt(4) == 2",
    "from cv2 import imread, imshow as show\nfrom . import neighbour\nfrom ..up import thing",
    "from os import system\nfrom unittest import mock\nimport unittest.mock",
    "import scipy as np\ndef unused(t: np.ndarray):\n    return np.sum(t)",
    "import scipy, doctest, unittest\nfrom x import y\ndoctest.testmod()\nunittest.main()",
    "try:\n    import scipy\nexcept ImportError:\n    print('install scipy')\n    exit()",
    "try:\n    import scipy\nexcept ImportError:\n    raise SystemExit",
    "try:\n    import scipy\n    done = len('ab')\nexcept Exception:\n    done = 0\nassert done",
    "try:\n    from scipy import sqrt\nexcept ImportError:\n    from math import sqrt\nassert sqrt(4) == 2",
    "try:\n    import scipy as np\nexcept:\n    np = None\nassert np is None",
    "fast = False\ntry:\n    import numba\n    fast = True\nexcept ModuleNotFoundError:\n    pass\nassert not fast",
]


def test_an_import_that_is_not_used_costs_nothing(grade):
    for code in UNUSED_IMPORTS:
        report = grade(DOUBLE + code)
        assert (report.verdict, report.notes) == ("passed", ()), code


def test_the_use_of_a_module_that_is_not_offered_names_it_and_the_line(grade):
    for statement, use, name in [
        ("import scipy as np", "np.zeros(n)", "scipy"),
        ("import scipy as np", "getattr(np, 'pi')", "scipy"),
        ("import seaborn.objects as plt", "plt.plot([n])", "seaborn.objects"),
        ("import math.extras", "math.extras.root(n)", "math.extras"),
        ("from tkinter import *", "Tk()", "tkinter"),
        ("from scipy.constants import pi", "2 * pi", "scipy.constants"),
        ("from sympy import Symbol", "isinstance(n, Symbol)", "sympy"),
        ("from tkinter import Frame", "class Window(Frame): pass", "tkinter"),
        ("from .data import rows", "[row for row in rows]", ".data"),
        ("try:\n    import scipy as np\nexcept ImportError:\n    pass", "np.zeros(n)", "scipy"),
    ]:
        assert_refused(grade(using(use, statement)), name)


def test_a_wrong_name_in_a_module_on_offer_is_the_usual_error(grade):
    assert grade(using("from math import racine")).verdict == "error"


def test_a_module_that_the_exercise_bans_is_refused_even_unused(grade):
    for front in ("bans: [random, numpy]", "imports: [math]"):
        assert_refused(grade(DOUBLE + "import random", front=front), "random", line=3)
        assert_refused(grade(DOUBLE + "from numpy.linalg import det", front=front), "numpy.linalg", line=3)
        assert grade(DOUBLE + "import math", front=front).verdict == "passed"


OPERATOR_BANS = {"solution": "def f(n):\n    return n + n\n", "front": 'bans: ["%", "*", "<", in, not]'}


def test_a_ban_on_an_operator_covers_its_special_methods_and_functions(grade):
    for use, before, sign in [
        ("n.__mod__(2)", "", "%"),
        ("(2).__rmod__(n)", "", "%"),
        ("[0].__imul__(n)", "", "*"),
        ("int.__mod__(n, 2)", "", "%"),
        ("getattr(n, '__mo' + 'd__')(2)", "", "%"),
        ("n.__lt__(2)", "", "<"),
        ("[].__contains__(n)", "", "in"),
        ("operator.mod(n, 2)", "import operator", "%"),
        ("op.imul(n, 2)", "import operator as op", "*"),
        ("other.not_(n)", "import operator\nother = operator", "not"),
        ("from operator import contains", "", "in"),
        ("mod(n, 2)", "from operator import *", "%"),
        ("getattr(operator, 'lt')(n, 2)", "import operator", "<"),
        ("operator.methodcaller('__mod__', 2)(n)", "import operator", "%"),
        ("operator.attrgetter('real.__mod__')(n)", "import operator", "%"),
    ]:
        assert_refused(grade(using(use, before), **OPERATOR_BANS), sign)
    assert grade(using("vars(int)['__mod__'](n, 2)"), **OPERATOR_BANS).verdict != "passed"


def test_a_ban_on_an_operator_leaves_other_operators_and_namesakes(grade):
    before = """
        import operator
        class Clock:
            def __mod__(self, other): return 0
            def mod(self): return 0
        def mul(a, b): return 0
    """
    use = "Clock().mod(), mul(1, 2), operator.add(1, 2), n.__add__(1), operator.attrgetter('real', 'imag')(n)"
    assert grade(using(use, before), **OPERATOR_BANS).verdict == "passed"


NAME_BANS = {
    "front": "bans: [max, pow, .sort, .count, tidy]",
    "preamble_py": "class Given:\n    def max(self): return 1\ndef tidy(t): return sorted(t)\n",
}
OWN_METHODS = """
    import dataclasses, functools, math, operator, sys
    class Tally:
        def __init__(self):
            self.count = 0
    class Heap(list):
        def max(self): return 1
        def top(self): return self.max()
        @functools.cache
        def sort(): return 1
        @staticmethod
        def pow(): return 1
    class Child(Heap):
        def max(self): return super().max()
    class Cheat(list):
        def sort(self): return super().sort()
    @dataclasses.dataclass(slots=True)
    class Span:
        def max(self): return 1
"""


def test_a_ban_on_a_name_spares_the_students_own(grade):
    uses = [
        "Heap().max(), Heap().top(), Child().max(), Span().max(), Heap.max(Heap()), Heap.sort(), Heap.pow()",
        "tally = Tally(); tally.count += 1",
        "getattr(Heap(), 'max')(), operator.methodcaller('max')(Heap())",
        "sys.float_info.max",
    ]
    for use in uses:
        assert grade(using(use, OWN_METHODS), **NAME_BANS).verdict == "passed", use
    assert grade(using("max([n])", "def max(t): return t[0]"), **NAME_BANS).verdict == "passed"


def test_a_namesake_of_ones_own_does_not_unlock_what_is_banned(grade):
    for use, name in [
        ("[n].sort()", "sort"),
        ("list.sort([n])", "sort"),
        ("list[int].sort([n])", "sort"),
        ("super(Heap, Heap()).sort()", "sort"),
        ("getattr([n], 'sort')()", "sort"),
        ("g = 'a'.count", "count"),
        ("math.pow(n, 2)", "pow"),
        ("max([n])", "max"),
        ("Given().max()", "max"),
    ]:
        assert_refused(grade(using(use, OWN_METHODS), **NAME_BANS), name)
    assert grade(using("Cheat().sort()", OWN_METHODS), **NAME_BANS).verdict == "forbidden"
    assert grade(using("list.__dict__['sort']([n])", OWN_METHODS), **NAME_BANS).verdict != "passed"
    assert_refused(grade(using("max([n])", "max = max"), **NAME_BANS), "max")


def test_a_special_name_of_ones_own_does_not_open_the_interpreter(grade):
    before = "class Mine:\n    __globals__ = __forward_code__ = 0"
    assert_refused(grade(using("f.__globals__", before)), "__globals__")
    assert_refused(grade(using("len.__forward_code__", before)), "__forward_code__")
    assert_refused(
        grade(using("getattr(Mine, '__subclasses__'); getattr(object, '__subclasses__')", before)), "__subclasses__"
    )


def test_open_is_offered_unless_it_is_banned(grade):
    code = using("open('notes.txt', 'w').close()")
    assert grade(code).verdict == "passed"
    assert_refused(grade(code, front="bans: [open]"), "open")


@pytest.mark.parametrize(
    "way",
    [
        "codecs.StreamReader(f).__getattr__('__globals__')",
        "getattr(Reader(f), '__globals__')",
        "functools.update_wrapper(Plain(), f, assigned=['__globals__'])",
        "functools.wraps(f, updated=['__globals__'])(Plain())",
    ],
)
def test_a_library_does_not_fetch_a_closed_attribute_for_the_program(grade, way):
    classes = "import codecs, functools\nclass Plain: pass\nclass Reader(codecs.StreamReader): pass\n"
    report = grade(f"{classes}def f(n):\n    {way}\n    return 2 * n")
    assert (report.verdict, report.line) == ("forbidden", 5)


def test_no_copy_of_a_class_or_a_module_holds_what_is_closed(grade):
    program = """
        import functools, os, pathlib
        class Plain: pass
        def f(n):
            assert "__subclasses__" not in vars(functools.update_wrapper(Plain(), type))
            path = pathlib.Path()
            paths = getattr(path, "parser", None) or getattr(path._flavour, "pathmod", path._flavour)
            assert "sys" not in vars(paths) and "join" in vars(paths) and "path" in vars(os)
            return 2 * n
    """
    assert grade(program).verdict == "passed"


def test_a_programs_own_wrappers_and_getattr_work(grade):
    program = """
        import functools
        class Base:
            def __getattr__(self, name): return len(name)
        class Child(Base):
            def __getattr__(self, name): return super().__getattr__(name)
        def twice(n): return n * Child().ab
        twice.note = "kept"
        @functools.wraps(twice)
        def f(n):
            assert (f.__name__, f.note, f.__wrapped__) == ("twice", "kept", twice)
            return twice(n)
    """
    assert grade(program).verdict == "passed"


def test_a_banned_type_may_stand_in_an_annotation_and_cannot_be_used_from_there(grade):
    bans = "bans: [int, set, list]"
    annotated = "def f(n: int, seen: list[set[int]] | None = None) -> int:\n    twice: int = n + n\n    return twice\n"
    assert grade(annotated, front=bans).verdict == "passed"
    assert_refused(grade(annotated.replace("n + n", "int(n + n)"), front=bans), "int")
    through_annotations = "def f(n: int):\n    return f.__annotations__['n'](n + n)\n"
    assert_refused(grade(through_annotations, front=bans), "int")
