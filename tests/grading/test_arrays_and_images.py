"""Arrays, images and tables are compared by their shape and values, with the real numpy, Pillow and pandas."""

import base64
import io
import json
import random
import textwrap

import pytest
from PIL import Image

from grader.exercise.model import Exercise
from grader.grading import compare
from grader.grading.explain import differences
from grader.grading.packages import MissingPackagesError
from grader.sandbox import values
from grader.sandbox.runtimes import Runtime, packages_imported_by
from tests.support import DOUBLE, exercise_files, make_exercise

NUMPY = "import numpy as np\nfrom PIL import Image, ImageDraw, ImageFilter, ImageOps\n"
PANDAS = NUMPY + "import pandas as pd\n"
ONE_CASE = 'show("f()")'
GRADIENT = "Image.fromarray(np.array([[0, 50, 100], [150, 200, 250]], np.uint8))"
RED = "Image.new('RGB', (3, 2), (255, 0, 0))"
TOWNS = "pd.DataFrame({'town': ['A', 'B', 'A'], 'rain': [1.5, None, 4]})"


def program(body):
    *statements, last = body.split("\n")
    head = PANDAS if "pd." in body else NUMPY
    return head + "def f():\n" + textwrap.indent("\n".join([*statements, "return " + last]), "    ") + "\n"


@pytest.fixture
def returned(engine):
    return lambda body, reference, cases=ONE_CASE: engine.grade(make_exercise(program(reference), cases), program(body))


@pytest.mark.parametrize(
    ("reference", "body"),
    [
        ("True", "np.True_"),
        ("np.True_", "True"),
        ("{1: [2.5]}", "{np.int64(1): [np.float32(2.5)]}"),
        ("3", "np.array(3)"),
        ("np.array([0.3])", "np.array([0.1]) + 0.2"),
        ("np.eye(2)", "np.array([[1, 0], [0, 1]])"),
        ("np.arange(6).reshape(2, 3)", "np.array([[0, 3], [1, 4], [2, 5]], '>i2').T"),
        ("np.array([1.0, 2.0])", "np.linalg.solve([[2, 1], [1, 3]], [4, 7])"),
        ("np.array([np.nan, 1])", "np.ma.masked_equal([0, 1], 0)"),
        ("np.array([1j, 2])", "np.fft.ifft(np.fft.fft([1j, 2]))"),
        ("np.array(['a', 'bc'])", "pd.Series(['a', 'bc', 'a']).unique()"),
        ("np.zeros((0, 3))", "np.ones((0, 3))"),
        (
            "np.random.rand(3), np.random.default_rng().random()",
            "np.random.random(3), np.random.default_rng().random()",
        ),
        ("np.eye(2)", "np.savetxt('a.txt', np.eye(2))\nnp.save('a', np.loadtxt('a.txt'))\nnp.load('a.npy')"),
        (RED, "i = Image.new('RGBA', (3, 2))\nImageDraw.Draw(i).rectangle((0, 0, 3, 2), 'red')\ni"),
        (RED, "i = Image.new('RGB', (3, 2))\nfor k in range(6): i.load()[k % 3, k // 3] = (255, 0, 0)\ni"),
        (GRADIENT, GRADIENT + ".convert('RGB')"),
        (GRADIENT, f"ImageOps.invert(ImageOps.invert({GRADIENT}))"),
        *((RED, f"{RED}.save('a.{suffix}')\nImage.open('a.{suffix}')") for suffix in ("png", "bmp", "gif", "ppm")),
        ("(3, 2)", f"{RED}.save('a.jpg')\nImage.open('a.jpg').filter(ImageFilter.BLUR).size"),
        (f"{RED}.show()", f"{GRADIENT}.show()\n{RED}.save('b.png')\n{RED}.show()"),
        (f"{RED}.show()", f"{RED}.show()\n{GRADIENT}.show()\n{RED}"),
        (
            "Image.new('RGB', (900, 600), 'red').show()",
            "for c in ('blue', 'red'): Image.new('RGB', (900, 600), c).show()\nNone",
        ),
        (TOWNS, "pd.DataFrame([['A', 1.5], ['B', pd.NA], ['A', 4]], columns=['town', 'rain'])"),
        (
            TOWNS,
            f"{TOWNS}.to_csv('a.csv', sep=';', decimal=',')\npd.read_csv('a.csv', sep=';', decimal=',', index_col=0)",
        ),
        (
            TOWNS,
            "import sqlite3\nc = sqlite3.connect(':memory:')\n"
            f"{TOWNS}.to_sql('t', c, index=False)\npd.read_sql('SELECT * FROM t', c)",
        ),
        (f"{TOWNS}.dropna()", f"{TOWNS}.query('rain > 0').reset_index(drop=True)"),
        (f"{TOWNS}.groupby('town').size()", f"{TOWNS}['town'].value_counts()"),
        ("pd.Series(pd.to_datetime(['2020-01-02']))", "pd.Series([pd.Timestamp(2020, 1, 1) + pd.Timedelta(days=1)])"),
    ],
)
def test_another_way_to_the_same_value_passes(returned, reference, body):
    report = returned(body, reference)
    assert report.verdict == "passed", report.detail


@pytest.mark.parametrize(
    ("reference", "body", "said"),
    [
        ("np.ones((2, 2))", "np.ones((1, 2))", "The shape is `(1, 2)`, where `(2, 2)` is expected."),
        ("np.ones((2, 2))", "np.ones(4)", "The shape is `(4,)`, where `(2, 2)`"),
        ("np.eye(3)", "np.diag([1, 1.0001, 1])", "At `[1, 1]` in the result: Got `1.0001` where `1.0`"),
        ("[0, np.array([1, 2])]", "[0, np.array([1, 3])]", "At `[1][1]` in the result"),
        ("np.array([2**60])", "np.array([2**60 + 1])", "At `[0]`"),
        ("np.array([300])", "np.array([200], np.uint8) + np.uint8(100)", "Got `44` where `300`"),
        ("np.array([1, 2])", "[1, 2]", "type `list` where one of type `ndarray`"),
        ("[1, 2]", "np.array([1, 2])", "type `ndarray` where one of type `list`"),
        ("True", "np.array([True])", "type `ndarray`"),
        (RED, "Image.new('RGB', (2, 3), 'red')", "The image is 2 × 3 pixels, where 3 × 2 is expected."),
        (RED, f"i = {RED}\ni.putpixel((2, 1), (254, 0, 0))\ni", "`(2, 1)` is `(254, 0, 0)`, where `(255, 0, 0)`"),
        (RED, "Image.new('RGBA', (3, 2), (255, 0, 0, 9))", "is `(255, 0, 0, 9)`"),
        (GRADIENT, f"ImageOps.flip({GRADIENT})", "The pixel at `(0, 0)` is `150`, where `0`"),
        (RED, f"np.array({RED})", "type `ndarray` where one of type `Image`"),
        (f"{RED}.show()", f"{GRADIENT}.show()", "The pixel at `(0, 0)`"),
        (f"{RED}.show()\n{GRADIENT}.show()", f"{GRADIENT}.show()\n{RED}.show()", "The pixel at"),
        (f"{RED}.show()", "None", "shows no image"),
        (TOWNS, f"{TOWNS}.fillna(0)", "At `['rain'].iloc[1]` in the result: Got `0.0` where `nan`"),
        (TOWNS, f"{TOWNS}.dropna()", "The shape is `(2, 2)`, where `(3, 2)`"),
        (TOWNS, f"{TOWNS}[['rain', 'town']]", "The columns are `['rain', 'town']`"),
        (TOWNS, f"{TOWNS}['rain']", "type `Series` where one of type `DataFrame`"),
        ("pd.Series({'a': 1, 'b': 2})", "pd.Series({'b': 1, 'a': 2})", "At `.index[0]`"),
        ("pd.Series({2020: 1})", "pd.Series({2021: 1})", "At `.index[0]`"),
    ],
)
def test_a_near_miss_fails_and_is_told_where(returned, reference, body, said):
    report = returned(body, reference)
    assert report.verdict == "wrong"
    assert said in report.message.en


def test_a_name_that_a_package_lacks_is_explained_as_for_any_module(returned):
    assert returned("np.zeroes(2)", "1").message.en == "The module `numpy` has no `zeroes` here. Did you mean `zeros`?"


def test_the_options_of_a_case_apply_to_arrays(returned):
    assert returned("np.array([1.05])", "np.array([1.0])", ONE_CASE + ".within(0.1)").verdict == "passed"
    assert returned("np.array([1.0])", "np.array([1])", ONE_CASE + ".strict()").verdict == "wrong"
    assert returned("np.array([1], 'i1')", "np.array([1])", ONE_CASE + ".strict()").verdict == "passed"
    pair = "[np.array([1]), np.array([2.0])]"
    assert returned(pair + "[::-1]", pair, ONE_CASE + ".any_order()").verdict == "passed"


def test_cases_give_real_values_and_judges_get_them(engine):
    cases = PANDAS + textwrap.dedent("""
        def judge(got, expected, a):
            array, image, table = got
            return np.allclose(array, 2 * a) and image.getpixel((0, 0)) == (255, 0, 0) and table["x"].sum() == 3
        show("f(a, i, t)", judge, a=np.eye(2), i=Image.new("RGB", (1, 1), "red"), t=pd.DataFrame({"x": [1, 2]}))
    """)
    right = "def f(a, i, t):\n    return a + a, i.copy(), t[t.x > 0]\n"
    exercise = make_exercise(right, cases)
    report = engine.grade(exercise, right)
    assert report.verdict == "passed"
    assert report.cases[0].call.startswith("f(np.array([[1.0, 0.0], [0.0, 1.0]]), <Image 1×1>, pd.DataFrame(")
    assert engine.grade(exercise, right.replace("a + a", "a")).verdict == "wrong"


def test_a_strict_case_sees_that_a_given_array_was_changed(engine):
    exercise = make_exercise("def f(a):\n    return a * 2\n", 'import numpy\nshow("f(a)", a=numpy.ones(2)).strict()')
    assert "changes `a`" in engine.grade(exercise, "def f(a):\n    a *= 2\n    return a\n").message.en


def opened(figure):
    return Image.open(io.BytesIO(base64.b64decode(figure.png))).convert("RGBA").convert("RGB")


def test_a_wrong_image_stands_beside_the_expected_one_with_its_differences_marked(returned):
    expected, got, marked = returned(f"i = {RED}\ni.putpixel((2, 1), (0, 0, 255))\ni", RED).detail.figures
    corner = (250, 160)
    assert [opened(figure).getpixel(corner) for figure in (expected, got, marked)] == [
        (255, 0, 0),
        (0, 0, 255),
        (200, 0, 0),
    ]
    assert min(opened(marked).getpixel((0, 0))) >= 200


def test_a_wrong_table_shows_the_row_that_differs(returned):
    reference = "pd.DataFrame({'n': range(40)})"
    expected, got = returned(reference + ".replace(30, -1)", reference).detail.tables
    assert [row.cells for table in (expected, got) for row in table.rows if row.mark] == [("30", "30"), ("30", "-1")]


def test_an_exercise_may_give_a_photograph(engine):
    photograph = io.BytesIO()
    Image.effect_noise((640, 480), 50).convert("RGB").save(photograph, "JPEG")
    solution = program("ImageOps.invert(Image.open('photo.jpg'))")
    exercise = Exercise("photo", exercise_files(solution, ONE_CASE) | {"photo.jpg": photograph.getvalue()})
    assert (
        engine.grade(exercise, program("Image.fromarray(255 - np.array(Image.open('photo.jpg')))")).verdict == "passed"
    )
    report = engine.grade(exercise, program("Image.open('photo.jpg')"))
    assert [opened(figure).size for figure in report.detail.figures] == [(400, 300)] * 3


@pytest.mark.parametrize(
    ("body", "verdict", "said"),
    [
        ("np.ones((10**5, 10**5))", "memory", "more than 256 MB"),
        ("Image.new('RGB', (20000, 20000), 'red')", "memory", "more than 256 MB"),
        ("np.zeros((2000, 2000))", "output_limit", "The array is too large"),
        ("np.broadcast_to(1, (10**6, 10**6))", "output_limit", "The array is too large"),
        ("[np.zeros(400_000)] * 50", "output_limit", "too large"),
        ("Image.new('RGB', (3000, 3000))", "output_limit", "The image is too large"),
        ("Image.new('RGB', (3000, 3000)).show()", "output_limit", "The image is too large"),
        ("pd.DataFrame(np.zeros((10**5, 5)))", "output_limit", "The table is too large"),
    ],
)
def test_a_huge_value_meets_a_limit(returned, body, verdict, said):
    report = returned(body, f"{RED}.show()")
    assert report.verdict == verdict
    assert said in report.message.en


def test_a_replay_shows_small_arrays_and_passes_over_huge_ones(engine):
    code = program("small = np.eye(1)\nlarge = np.zeros(10**5)\nhuge = np.zeros(10**7)\n1")
    replay = engine.run(make_exercise(program("1"), ONE_CASE), code, replayed=0).replay
    assert not replay.cut
    assert dict(replay.steps[-1].variables) == {"small": "np.array([[1.0]])", "large": "<...>", "huge": "<...>"}


def test_imported_tests_may_use_the_packages(engine):
    tests = "import numpy.testing\nfrom work import f\ndef test_f():\n    numpy.testing.assert_allclose(f(), [1, 2])\n"
    tests += "def test_huge():\n    assert numpy.zeros(10**7) is not None\n    assert f()[0] == 1\n"
    exercise = make_exercise(program("np.array([1, 2])"), 'show_tests("checks.py", module="work")', checks_py=tests)
    assert engine.grade(exercise, program("np.arange(1, 3)")).verdict == "passed"
    assert engine.grade(exercise, program("np.arange(2)")).verdict == "wrong"


def test_the_rules_of_an_exercise_apply_to_the_packages(grade):
    code = "from numpy import *\ndef f(n):\n    return sum([n, n])\n"
    assert grade(code).verdict == "passed"
    assert grade(code, front="imports: [math]").verdict == "forbidden"
    assert grade(code, front="bans: [sum]").verdict == "forbidden"
    assert grade("import numpy\ndef f(n):\n    return numpy.lib.npyio.os\n").verdict == "error"


def test_an_exercise_s_own_module_comes_before_a_package(grade):
    code = "import numpy\ndef f(n):\n    return numpy.twice(n)\n"
    assert grade(code, front="modules: [numpy]", numpy_py="def twice(n):\n    return 2 * n\n").verdict == "passed"


@pytest.mark.parametrize(
    ("source", "runtime"),
    [
        ("# import numpy\nx = 'pandas'", Runtime.SCHOOL),
        ("import os, turtle as t", Runtime.TOOLBOX),
        ("x = 1; from PIL.Image import new", Runtime.ARRAYS),
        ("if x: import math, \\\n  numpy.linalg", Runtime.ARRAYS),
        ("from pylab import *", Runtime.SCIENCE),
    ],
)
def test_a_program_gets_the_lightest_runtime_that_has_its_imports(engine, source, runtime):
    assert packages_imported_by(source) <= runtime.packages
    assert engine.key(make_exercise(), 0).program(source).runtime is runtime


@pytest.mark.parametrize("kind", ["wasi"])
def test_without_the_packages_an_exercise_that_needs_them_is_a_fault_and_no_verdict(engine, grade):
    right = program("np.eye(2)")
    with pytest.raises(MissingPackagesError, match="cannot offer: Pillow, numpy.*Docker"):
        engine.grade(make_exercise(right, ONE_CASE), right)
    with_numpy = "import numpy\ndef f(n):\n    return numpy.multiply(n, 2)\n"
    with pytest.raises(MissingPackagesError, match="This program uses .*: numpy"):
        grade(with_numpy)
    assert "`numpy` is not available here" in engine.run(make_exercise(), with_numpy).message.en
    assert grade(with_numpy, front="imports: [math]").verdict == "forbidden"
    assert grade("import numpy\n" + DOUBLE).verdict == "passed"
    assert grade(DOUBLE, "import numpy\n" + DOUBLE).verdict == "passed"


def test_forged_values_are_refused_or_compared_and_never_crash():
    honest = [
        {"array": ["int16", [2, 1], {"packed": "AQACAA=="}]},
        {"array": ["object", [1], ["a"]]},
        {"image": ["RGB", 1, 1, {"packed": "AQID"}]},
        {"table": [False, ["a"], [0], [None], [[1]]]},
    ]
    junk = [None, True, -1, 0, 1, 2**40, "L", "bool", "object", [], [0], [1], [4], [0, 9], [[]], [[[1]]]]
    junk += [{"packed": ""}, {"packed": "AQIDBA=="}, *honest]
    chance = random.Random(1)
    compared = 0
    for _ in range(5000):
        original = chance.choice(honest)
        ((tag, fields),) = original.items()
        forged = [chance.choice(junk) if chance.random() < 0.4 else field for field in fields]
        try:
            got = values.decode(json.dumps({tag: forged}))
        except ValueError:
            continue
        assert values.display(got)
        if found := compare.difference(got, values.decode(json.dumps(original))):
            assert differences.in_result(found).text.en
            compared += 1
    assert compared > 50
