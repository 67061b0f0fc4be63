"""Formats whose tests run under pytest: JetBrains Academy, LearnPack, and suites with a `conftest.py`."""

import json

import pytest

from tests.authoring.other_samples import import_files, import_one
from tests.authoring.samples import GOOD, RIGHT, STUB, task_info

JETBRAINS, LEARNPACK = GOOD["jetbrains"], GOOD["learnpack"]
WRONG = "def triple(n):\n    return 3\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_task_gets_its_starter_from_placeholders_that_count_as_java_does(checks, tmp_path, newline):
    comment = "# Trois 🐍\n"
    files = {
        "triple.py": (comment + RIGHT).replace("\n", newline),
        "task-info.yaml": task_info(offset=len(comment) + 1 + RIGHT.index("3")),
    }
    exercise, _ = import_one(checks, tmp_path, JETBRAINS | files)
    assert exercise.starter == comment + "def triple(n):\n    return None\n"


def test_a_task_keeps_its_name_and_folds_its_hints(checks, tmp_path):
    exercise, _ = import_one(checks, tmp_path, JETBRAINS)
    assert exercise.title.en == "Tripler"
    assert 'Write `triple`, as before.\n\n\n??? tip "Hint"\n\n    Use `*`.' in exercise.prompt("en")


@pytest.mark.parametrize(
    ("info", "said"),
    [
        ("type: theory\nfiles:\n  - name: triple.py\n", "It is a task of the type `theory`"),
        (task_info(offset=500), "A placeholder goes past the end of `triple.py`"),
        (task_info().replace("name: triple.py", "name: absent.py"), "absent.py: This file is missing"),
    ],
)
def test_a_task_that_cannot_be_graded_is_refused_with_its_cause(checks, tmp_path, info, said):
    (result,) = import_files(checks, tmp_path, JETBRAINS | {"task-info.yaml": info})
    assert said in result.problems[0].en


def test_a_task_about_a_signature_is_not_refused_for_tests_that_ignore_the_given_body(checks, engine, tmp_path):
    solution = "def triple(n=10):\n    return 3 * n\n"
    tests = "from triple import triple\n\ndef test_default():\n    assert triple.__defaults__\n"
    files = {"triple.py": solution, "task-info.yaml": task_info(offset=11).replace("5", "4").replace("None", "n")}
    exercise, _ = import_one(checks, tmp_path, JETBRAINS | files | {"tests/test_task.py": tests})
    assert [engine.grade(exercise, code).verdict for code in (solution, exercise.starter)] == ["passed", "wrong"]


def test_a_task_that_imports_a_package_of_its_own_says_so(checks, tmp_path):
    files = {"triple.py": RIGHT + "import outils.calcul\n", "outils/calcul.py": "TROIS = 3"}
    (result,) = import_files(checks, tmp_path, JETBRAINS | files)
    assert "It imports the package `outils`" in result.problems[0].en


def test_a_learnpack_program_is_run_afresh_by_each_test(checks, engine, tmp_path):
    tests = """\
import mock, os, pytest

@pytest.mark.it("It prints the triple")
@pytest.mark.parametrize("typed", ["2", "5"])
def test_output(capsys, app, typed):
    with mock.patch("builtins.input", lambda prompt: typed):
        app()
    assert capsys.readouterr().out == f"{3 * int(typed)}\\n"

def test_source(stdin):
    assert "*" in open(os.path.dirname(os.path.abspath(__file__)) + "/app.py").read()
"""
    files = {"app.py": "# Ici\n", "solution.hide.py": "print(3 * int(input('n ? ')))", "test.py": tests}
    exercise, warnings = import_one(checks, tmp_path, LEARNPACK | files | {"README.es.md": "Triplicar."})
    programs = ["n = int(input('?'))\nprint(n * 3)", "print(2 * 3)", "n = int(input('?'))\nprint(n + n + n)", ""]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong", "wrong", "wrong"]
    assert "README.es.md: This translation is left out." in warnings


FIXTURE = "import pytest\n\n@pytest.fixture\ndef n():\n    return 4\n"
BUILDS_ON_N = FIXTURE.replace("n()", "n(n)").replace("4", "n + 3")
USES_N = "from triple import triple\n\ndef test_it(n):\n    assert triple(n) == n + n + n\n"


@pytest.mark.parametrize(
    "files",
    [
        {"conftest.py": "import pytest\n@pytest.fixture(params=[1, 4])\ndef n(request):\n    return request.param"},
        {"conftest.py": FIXTURE.replace("fixture", "fixture(name='n', scope='session')").replace("n()", "four()")},
        {"conftest.py": "def pytest_generate_tests(metafunc):\n    metafunc.parametrize('n', [1, 4])\n"},
        {"conftest.py": FIXTURE.replace("4", "1"), "tp/conftest.py": FIXTURE},
        {"conftest.py": FIXTURE.replace("4", "1"), "tp/conftest.py": BUILDS_ON_N},
        {"tp/conftest.py": "from outils import n\n", "tp/outils.py": FIXTURE},
        {"tp/conftest.py": "pytest_plugins = ['outils']\n", "tp/outils.py": FIXTURE},
        {"conftest.py": "from outils import QUATRE\n" + FIXTURE.replace("4", "QUATRE"), "outils.py": "QUATRE = 4"},
        {"tp/conftest.py": FIXTURE.replace("4", "int(open('n.txt').read())"), "tp/n.txt": "4"},
    ],
)
def test_the_fixtures_and_hooks_of_conftest_files_are_those_of_pytest(checks, engine, tmp_path, files):
    exercise, _ = import_one(checks, tmp_path, files | {"tp/triple.py": RIGHT, "tp/test_triple.py": USES_N})
    assert [engine.grade(exercise, program).verdict for program in (RIGHT, WRONG, STUB)] == ["passed", "wrong", "wrong"]


def test_a_conftest_that_does_not_work_whole_keeps_the_fixtures_in_use_and_says_so(checks, tmp_path):
    conftest = "import requests\n" + FIXTURE
    files = {"conftest.py": conftest, "triple.py": RIGHT, "test_triple.py": USES_N}
    assert "conftest.py: It does not work whole here" in import_one(checks, tmp_path, files)[1]


def test_a_helper_that_is_named_like_a_test_file_is_no_reason_to_refuse(checks, engine, tmp_path):
    listed = {"solution": ["triple.py"], "test": ["triple_test.py", "test_utils.py"], "example": [".meta/example.py"]}
    files = {
        ".meta/config.json": json.dumps({"files": listed}),
        "test_utils.py": "FOUR = 4\n",
        "triple_test.py": "from test_utils import FOUR\n" + USES_N.replace("(n):", "(n=FOUR):"),
    }
    exercise, _ = import_one(checks, tmp_path, GOOD["exercism"] | files)
    assert [engine.grade(exercise, program).verdict for program in (RIGHT, WRONG)] == ["passed", "wrong"]
