from grader.grading.statement import statement
from tests.authoring.other_samples import PIXEL, TRIPLE, import_files, import_one, notebook
from tests.authoring.other_samples import code_cell as code
from tests.authoring.other_samples import text_cell as text

NBGRADER = notebook(
    text("# Multiples\n\n![Schéma](attachment:image.png)", {"image.png": {"image/png": PIXEL}}),
    code("%matplotlib inline\n!pip install rien\nfrom nose.tools import assert_equal\nDEUX = 2", locked=True),
    code("def double(n):\n    ### BEGIN SOLUTION\n    return DEUX * n\n    ### END SOLUTION", solution=True),
    code("double(4)"),
    code(
        "n = 1\nassert double(n) == 2\n### BEGIN HIDDEN TESTS\nassert double(n + 6) == 14\n### END HIDDEN TESTS",
        grade=True,
        grade_id="doubler",
        points=1,
    ),
    code(TRIPLE, solution=True),
    code(
        "n = 5\nassert_equal(triple(n), 15)\n### HASHED AUTOTEST triple(n + 1)",
        grade=True,
        grade_id="tripler",
        points=3,
    ),
    text(
        "Pourquoi ?\n\n=== BEGIN MARK SCHEME ===\nUn point par idée.\n=== END MARK SCHEME ===",
        task=True,
        grade_id="tâche",
        points=1,
    ),
    text("Par linéarité.", grade=True, solution=True, grade_id="expliquer", points=2),
)


def test_an_nbgrader_notebook_keeps_its_points_and_its_secrets(checks, engine, tmp_path):
    exercise, warnings = import_one(checks, tmp_path, {"multiples.ipynb": NBGRADER})
    key = engine.key(exercise, 0)
    assert [(section.title.fr, section.points) for section in key.sections] == [("doubler", 1), ("tripler", 3)]
    (block,) = statement(key, "fr")
    assert "data:image/png" in block.html and "DEUX = 2" in exercise.preamble
    seen = " ".join(
        [
            block.html,
            exercise.starter,
            exercise.preamble,
            *(entry.case.label for entry in key.entries if entry.case.shown),
        ]
    )
    for secret in ("DEUX * n", "3 * n", "14", "n + 1", "linéarité", "par idée"):
        assert secret not in seen.replace(PIXEL, "")
    assert "def double(n):\n    ..." in exercise.starter and "def triple(n)" in exercise.starter
    doubles, triples = (
        ["def double(n):\n    return n + n\n", "def double(n):\n    return 2\n"],
        [TRIPLE, "def triple(n):\n    return 15"],
    )
    assert [engine.grade(exercise, double + triple).score for double in doubles for triple in triples] == [
        1,
        0.25,
        0.75,
        0,
    ]
    for named in ("“expliquer” is marked by hand", "“tâche”", "mark scheme", "!pip install rien"):
        assert named in warnings


TESTS = """import unittest


class TestTriple(unittest.TestCase):
    def test_triple(self, function):
        self.assertEqual(function(Box(2)), 6)


def main():
    TestTriple().test_triple(triple)
    try:
        TestTriple().test_triple(other_way)
    except NameError:
        pass


if __name__ == "__main__":
    main()
"""


def test_a_statement_and_its_solution_make_one_exercise(checks, engine, tmp_path):
    subject = text("## Problem: Triple a box.\n\n* [Code](#Code)")
    files = {
        "tools/box.py": "class Box:\n    def __init__(self, n):\n        self.n = n\n",
        "triple/triple_challenge.ipynb": notebook(
            text("# Challenge Notebook"),
            subject,
            code("%run ../tools/box.py\n%load ../tools/box.py"),
            code("def triple(box):\n# TODO"),
            code("# %load test_triple.py\n" + TESTS),
            text("## Solution\n\nSee [it](triple_solution.ipynb)."),
        ),
        "triple/triple_solution.ipynb": notebook(
            subject,
            text("Multiply by three."),
            code("%run ../tools/box.py"),
            code("%%writefile triple.py\ndef triple(box):\n    return 3 * box.n"),
            code("%run triple.py"),
            code("def other_way(box):\n    return box.n * 3"),
            code("%%writefile test_triple.py\n" + TESTS),
            code("run -i test_triple.py"),
            code("int main() { return 0; }"),
        ),
        "triple/test_triple.py": TESTS,
    }
    exercise, _warnings = import_one(checks, tmp_path, files)
    assert (exercise.title.en, exercise.prompt("en").strip()) == ("Triple a box", "Triple a box.")
    assert exercise.starter == "def triple(box):\n# TODO\n" and "class Box" in exercise.preamble
    assert exercise.remarks("en").strip() == "Multiply by three."
    programs = ["def triple(box):\n    return box.n + 4", "def triple(box):\n    return box.n"]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong"]


def test_tests_that_only_the_solution_has_are_hidden_and_a_variable_may_be_the_work(checks, engine, tmp_path):
    public = "assert triple(1) == 3\nassert réponse == 21"
    files = {
        "TP 1.ipynb": notebook(text("# Tripler\nÀ vous."), code(f"def triple(n):\n    ...\n\nréponse = ...\n{public}")),
        "corrigés/TP 1 - Corrigé.ipynb": notebook(
            code(TRIPLE), code("réponse = triple(7)"), code(public + "\nassert triple(5) == 15")
        ),
    }
    exercise, warnings = import_one(checks, tmp_path, files)
    assert "assert" not in exercise.starter and "réponse = ..." in exercise.starter and "not fit" not in warnings
    programs = [TRIPLE + "réponse = 21", TRIPLE + "réponse = 20", "def triple(n):\n    return 3\nréponse = 21"]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong", "wrong"]


def test_a_solution_s_calls_serve_as_examples_where_there_is_no_test(checks, engine, tmp_path):
    files = {
        "enonce.ipynb": notebook(text("# Tripler")),
        "corrige.ipynb": notebook(code(TRIPLE), code("n = 4"), code("triple(n)")),
    }
    exercise, warnings = import_one(checks, tmp_path, files)
    assert [entry.expected for entry in engine.key(exercise, 0).entries] == [12] and "not fit for a mark" in warnings


def test_each_notebook_is_imported_or_refused_with_its_cause(checks, tmp_path):
    released = "def triple(n):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    causes = {
        "": notebook(text("# Tripler"), code(TRIPLE), code("assert triple(2) == 6")),
        "not a notebook": NBGRADER[:300],
        "written for R": notebook(code("x <- 1"), language="R"),
        "students' version": notebook(code(released, solution=True)),
        "line 2 of cell 2": notebook(text("# Tripler"), code("def triple(n):\nreturn 3 * n")),
        "has no end": notebook(code("### BEGIN SOLUTION\nn = 1", solution=True)),
        "no tests": notebook(code(TRIPLE)),
        "solution notebook is missing": notebook(code("def triple(n):\n    pass"), code("assert triple(2) == 6")),
        "missing": notebook(code("%run ../../ailleurs.py")),
    }
    results = import_files(
        checks, tmp_path, {f"tp{number}.ipynb": content for number, content in enumerate(causes.values())}
    )
    assert results[0].exercise.title.fr == "Tripler"
    for cause, result in list(zip(causes, results, strict=True))[1:]:
        assert cause in result.problems[0].en


def test_a_cell_may_delete_a_function_to_see_that_another_calls_it(checks, engine, tmp_path):
    answer = TRIPLE + "def neuf_fois(n):\n    return triple(triple(n))"
    check = (
        "saved = triple\ndel triple\ntry:\n    neuf_fois(1)\nexcept NameError:\n    pass\n"
        "else:\n    raise AssertionError('triple is not used')\nfinally:\n    triple = saved"
    )
    cells = code(answer, solution=True), code(check, grade=True), code("assert neuf_fois(2) == 18", grade=True)
    exercise, _warnings = import_one(checks, tmp_path, {"tp.ipynb": notebook(*cells)})
    programs = [answer.replace("triple(triple(n))", body) for body in ("3 * triple(n)", "9 * n")]
    assert [engine.grade(exercise, program).score for program in programs] == [1, 0.5]


def test_each_cell_of_tests_has_the_data_and_the_tools_that_were_given_before_it(checks, engine, tmp_path):
    cells = [
        code("from IPython.display import display"),
        code("def triple(n):\n    ### DÉBUT SOLUTION\n    return 3 * n\n    ### FIN SOLUTION"),
        code("def verifier(n):\n    assert triple(n) == n * 3", locked=True),
        code("n = 2"),
        code("assert triple(n) == 6", grade=True),
        code("n = 5", locked=True),
        code("assert n == 5\n### DEBUT TESTS CACHES\nverifier(n + 2)\n### FIN TESTS CACHES", grade=True),
    ]
    exercise, warnings = import_one(checks, tmp_path, {"tp.ipynb": notebook(*cells)})
    assert "3 * n" not in exercise.starter and "not fit" not in warnings
    assert [engine.grade(exercise, program).score for program in (TRIPLE, "def triple(n): return 6")] == [1, 0.5]


def test_a_statement_with_holes_shows_its_tests_and_its_solution_may_be_a_python_file(checks, engine, tmp_path):
    holes = "def triple(n):\n    return 3 *\n\nassert triple(2) == 6"
    files = {
        "tp.ipynb": notebook(text("# Tripler"), code(holes), code("def carre(n): ..."), code("def cube(n): ...")),
        "tp_corrigé.py": TRIPLE + "def carre(n): return n * n\ndef cube(n): return n**3\nprint(carre(3))",
    }
    exercise, warnings = import_one(checks, tmp_path, files)
    assert "assert" not in exercise.starter and "return 3 *" in exercise.starter
    assert "not fit for a mark" in warnings and "No test calls `cube`" in warnings
    programs = [TRIPLE + "def carre(n): return n**2", TRIPLE + "def carre(n): return n"]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong"]
