"""Importing exercises that draw, or that use a scientific package or SQLite. All are invented."""

import base64

import pytest

from grader.authoring.check import Checker
from grader.grading.engine import Engine
from grader.sandbox.runtimes import WITHOUT_SCIENCE
from tests.authoring.other_samples import (
    PIXEL,
    code_cell,
    import_files,
    import_one,
    moodle_export,
    moodle_question,
    moodle_test,
    notebook,
    text_cell,
)

pytestmark = pytest.mark.not_quick

NORM = "import numpy as np\n\n\ndef norme(t):\n    return float(np.linalg.norm(t))\n"
SQUARE = """\
from turtle import *


def carre(cote):
    for _ in range(4):
        forward(cote)
        left(90)
    return 4 * cote
"""
CURVE = """\
import matplotlib.pyplot as plt


def courbe(n):
    ys = [x * x for x in range(n)]
    plt.plot(ys)
    return ys
"""
COUNT = """\
import sqlite3


def compter(noms):
    base = sqlite3.connect(":memory:")
    base.execute("CREATE TABLE t (nom)")
    base.executemany("INSERT INTO t VALUES (?)", [(nom,) for nom in noms])
    return base.execute("SELECT COUNT(DISTINCT nom) FROM t").fetchone()[0]
"""
TOTAL = "import pandas as pd\n\n\ndef total(nom):\n    return int(pd.read_csv(nom)['n'].sum())\n"
WIDTH = "from PIL import Image\n\n\ndef largeur(nom):\n    return Image.open(nom).width\n"


def with_tests(solution, tests):
    return {"exo.py": f'"""Un exercice\n\nÉcrire la fonction."""\n{solution}\n\n{tests}\n'}


def with_example(solution, example):
    """The example goes in the docstring of the solution's function."""
    docstring = "".join(f"    {line}\n" for line in ['"""Un exemple.', "", *example.split("\n"), '"""'])
    return {"exo.py": solution.replace("):\n", f"):\n{docstring}", 1)}


NBGRADER = notebook(
    text_cell("# La norme"),
    code_cell("import numpy as np", locked=True),
    code_cell(
        "def norme(t):\n    ### BEGIN SOLUTION\n    return float(np.linalg.norm(t))\n    ### END SOLUTION",
        solution=True,
        grade_id="norme",
    ),
    code_cell("assert norme(np.array([3, 4])) == 5", grade=True, points=1, grade_id="test"),
)
MOODLE = moodle_export(moodle_question("Norme", moodle_test("print(norme([3, 4]))", "5.0"), answer=NORM))
SOURCES = {
    "turtle": with_tests(SQUARE, "assert carre(10) == 40"),
    "matplotlib": with_example(CURVE, ">>> courbe(3)\n[0, 1, 4]"),
    "sqlite3": with_example(COUNT, ">>> compter(['a', 'b', 'a'])\n2"),
    "pandas": with_tests(TOTAL, "assert total('t.csv') == 5") | {"t.csv": "n\n2\n3\n"},
    "Pillow": with_tests(WIDTH, "assert largeur('point.png') == 1") | {"point.png": base64.b64decode(PIXEL)},
    "numpy, in assertions": with_tests(NORM, "assert norme(np.array([3, 4])) == 5"),
    "numpy, in a docstring": with_example(NORM, ">>> norme(np.array([3, 4]))\n5.0"),
    "numpy, in a statement": {"norme.md": "# Norme\n\n```pycon\n>>> norme([3, 4])\n5.0\n```\n", "norme.py": NORM},
    "numpy, in nbgrader": {"norme.ipynb": NBGRADER},
    "numpy, in Moodle": {"quiz.xml": MOODLE},
}


@pytest.mark.parametrize("package", SOURCES)
def test_an_exercise_that_uses_a_package_is_imported_and_grades(checks, engine, tmp_path, package):
    exercise, _warnings = import_one(checks, tmp_path, SOURCES[package])
    assert engine.grade(exercise, exercise.solution).verdict == "passed"
    assert engine.grade(exercise, exercise.solution.replace("return ", "return 2 * ")).verdict == "wrong"


@pytest.mark.parametrize("package", ["matplotlib", "pandas", "numpy, in a statement", "numpy, in Moodle"])
def test_where_a_package_is_not_offered_the_report_says_what_to_do(sandbox, monkeypatch, tmp_path, package):
    monkeypatch.setattr(sandbox, "runtimes", WITHOUT_SCIENCE)
    (result,) = import_files(Checker(Engine(sandbox), sandbox, workers=1), tmp_path, SOURCES[package])
    assert not result.exercise
    assert "Install the extra `science`" in result.problems[0].en


def test_a_package_that_a_notebook_imports_and_never_uses_is_not_needed(sandbox, monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "runtimes", WITHOUT_SCIENCE)
    source = NBGRADER.replace("float(np.linalg.norm(t))", "sum(t) - 2").replace("np.array([3, 4])", "[3, 4]")
    import_one(Checker(Engine(sandbox), sandbox, workers=1), tmp_path, {"norme.ipynb": source})


def test_a_moodle_answer_that_imports_an_unknown_module_is_refused_in_plain_words(checks, tmp_path):
    export = moodle_export(moodle_question("Norme", answer=NORM.replace("numpy", "scipy")))
    (result,) = import_files(checks, tmp_path, {"quiz.xml": export})
    assert result.problems[0].en.startswith("quiz.xml: The solution fails: An import fails.")
