"""An import accounts for all that looks like an exercise, names the place of each problem, and adds nothing twice."""

import json

import pytest

from grader.authoring.importing.importer import Importer, unzipped
from grader.authoring.importing.twins import Shelf
from tests.authoring.other_samples import import_files
from tests.authoring.samples import EXAMPLE, FIVE, GOOD, PUBLIC, RIGHT, SECRET, STUB, sections, zipped
from tests.processes import run_grader


def outcomes(results):
    return {result.source: result.problems[0].en if result.problems else "imported" for result in results}


def test_each_of_five_exercises_is_imported_or_refused_with_its_cause(checks, tmp_path):
    assert outcomes(import_files(checks, tmp_path, FIVE)) == {
        "ex1.md": "imported",
        "ex2.md": "imported",
        "ex3.md": "imported",
        "ex4.md": "ex4.md: It has no solution. Put one beside it, as `ex4_corr.py`.",
        "ex5.md": "ex5.md: It has no tests. "
        "Give it `>>>` examples in a statement of the same name, or a file of tests.",
    }


ONE = {"ex1/enonce.md": EXAMPLE, "ex1/solution.py": RIGHT}
FLAT = {"ex1.md": EXAMPLE, "ex1.py": RIGHT}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (ONE | {"ex2/enonce.md": EXAMPLE}, "ex2/enonce.md: It has no solution"),
        (ONE | {"ex2/enonce.md": "Tripler.", "ex2/solution.py": RIGHT}, "ex2/enonce.md: It has no tests"),
        (ONE | {"ex2/solution.py": RIGHT}, "ex2/solution.py: It has no tests"),
        (ONE | {"tripler/README.md": "Tripler.", "tripler/main.py": STUB}, "It has no solution"),
        (ONE | {"ex2/sujet.pdf": "%PDF", "ex2/solution.py": RIGHT}, "ex2/sujet.pdf: A statement in this form"),
        (ONE | {"suite.zip": "PK"}, "suite.zip: An archive within another"),
        (ONE | {"ex2/test_triple.py": "from triple import triple\n" + PUBLIC}, "It has no solution"),
        (FLAT | {"tripler.md": "Tripler."}, "tripler.md: It has no solution"),
        (FLAT | {"Exercice 2.docx": "PK"}, "Exercice 2.docx: A statement in this form"),
        (FLAT | {"ex2.md": EXAMPLE, "ex2.py": STUB}, "ex2.md, line 4: For `triple(2)`"),
        (FLAT | {"ex2.md": EXAMPLE, "ex2_corr.py": ""}, "ex2_corr.py: It has no solution"),
        (
            FLAT | {"ex2.md": ("É" + EXAMPLE).encode("cp1252"), "ex2.py": RIGHT},
            "ex2.md, line 1: This file is not UTF-8",
        ),
        (FLAT | {"ex2.md": EXAMPLE.encode("utf-16"), "ex2.py": RIGHT}, "ex2.md, line 1: This file is not UTF-8"),
    ],
)
def test_what_cannot_be_imported_beside_a_good_exercise_is_named(checks, tmp_path, files, said):
    good, refused = sorted(import_files(checks, tmp_path, files), key=lambda result: not result.exercise)
    assert good.exercise
    assert said in refused.problems[0].en


@pytest.mark.parametrize(
    ("statement", "solution"),
    [
        ("ex3.md", "ex3_corr.py"),
        ("Exercice 3.txt", "Corrigé 03.py"),
        ("enonce_3.md", "solution-3.py"),
        ("ex3.md", "corrections/ex3.py"),
        ("sujets/ex3.md", "corriges/ex3.py"),
    ],
)
def test_a_solution_is_matched_with_its_statement(checks, tmp_path, statement, solution):
    files = FLAT | {statement: ">>> double(2)\n4\n", solution: "def double(n):\n    return 2 * n\n"}
    results = import_files(checks, tmp_path, files)
    assert sorted(result.exercise.title.en for result in results) == ["double", "triple"]


def test_helpers_data_and_a_readme_are_not_counted_as_exercises(checks, tmp_path):
    solution = "from outils import TROIS\n\ndef triple(n):\n    return TROIS * n\n"
    others = {"outils.py": "TROIS = 3", "README.md": "Mes exercices.", "LICENSE": "MIT", "notes.csv": "a;b"}
    assert list(outcomes(import_files(checks, tmp_path, FLAT | {"ex1.py": solution} | others)).values()) == ["imported"]


def test_examples_can_read_a_data_file(checks, tmp_path):
    files = {"enonce.md": ">>> f()\n'12'\n", "solution.py": "def f():\n    return open('n.txt').read()", "n.txt": "12"}
    assert list(outcomes(import_files(checks, tmp_path, files)).values()) == ["imported"]


SCRIPTS = {"exo.py": STUB, "exo_corr.py": RIGHT, "exo_test.py": SECRET}
SUITE = "from triple import triple\n\ndef test_one():\n    assert triple(1) == 3\n"
MISSING_COLON = "# Corrigé\n\ndef triple(n)\n    return 3 * n\n"


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (SCRIPTS | {"exo_corr.py": MISSING_COLON}, ("exo_corr.py", 3)),
        (SCRIPTS | {"exo_test.py": "\n\n" + PUBLIC + "assert triple(2) == 7\n"}, ("exo_test.py", 4)),
        (SCRIPTS | {"exo_test.py": PUBLIC + "assert triple(2 == 6\n"}, ("exo_test.py", 2)),
        ({"exo.py": sections(code=STUB, corr=MISSING_COLON, tests=PUBLIC)}, ("exo.py", 7)),
        ({"exo.py": sections(env="a = 1\nb = 1 / 0\n", code=STUB, corr=RIGHT, tests=PUBLIC)}, ("exo.py", 3)),
        ({"exo.py": sections(code=STUB, corr=RIGHT, secrets=PUBLIC + "assert triple(2) == 7\n")}, ("exo.py", 9)),
        ({"enonce.md": EXAMPLE, "solution.py": MISSING_COLON}, ("solution.py", 3)),
        ({"enonce.md": EXAMPLE, "correction.md": f"Voici.\n\n```python\n{MISSING_COLON}```"}, ("correction.md", 6)),
        ({"enonce.md": EXAMPLE.replace("6", "7"), "solution.py": RIGHT}, ("enonce.md", 4)),
        ({"triple.py": RIGHT, "tests/test_triple.py": SUITE.replace("3", "4")}, ("tests/test_triple.py", 4)),
        ({"triple.py": MISSING_COLON, "test_triple.py": SUITE}, ("triple.py", 3)),
        (
            {"triple.py": RIGHT, "test_triple.py": SUITE.replace("one():", "one()")},
            ("test_triple.py", 3),
        ),
        (SCRIPTS | {"sujet.md": "{{ IDE('exo', SANS='AST: *') }}"}, ("exo_corr.py", 2)),
        ({"task-info.yaml": "type: edu\nfiles: [\n  a: b: c"}, ("task-info.yaml", 3)),
        ({".meta/config.json": '{\n"files": }', "a.py": ""}, (".meta/config.json", 2)),
    ],
)
def test_a_problem_names_the_teachers_own_file_and_line(checks, tmp_path, files, place):
    (result,) = import_files(checks, tmp_path, files)
    problem = result.problems[0]
    assert (problem.file, problem.line) == place, problem.en
    assert problem.fr.startswith(f"{place[0]}, ligne {place[1]}")


def import_archive(checks, archive, name):
    with unzipped(archive, name) as collection:
        importer = Importer(checks, collection)
        return [importer.convert(found) for found in importer.found]


def shelf_of(results):
    return Shelf((number, result.exercise.slug, result.exercise.files) for number, result in enumerate(results))


@pytest.mark.parametrize("form", ["e-nsi", "benchmark", "exercism", "pytest", "examples", "jetbrains", "learnpack"])
def test_an_exercise_is_recognised_whatever_its_archive_or_its_folder_is_called(checks, form):
    shelved = import_archive(checks, zipped(GOOD[form]), "tp1.zip")
    for archive in (zipped(GOOD[form]), zipped(GOOD[form], "autre dossier")):
        (again,) = import_archive(checks, archive, "TP 1 (copie).zip")
        twin = shelf_of(shelved).claim_twin(again)
        assert (twin.key, twin.warnings) == (0, ())


@pytest.mark.parametrize("change", [{"exo_test.py": PUBLIC}, {"sujet.md": "{{ IDE('exo', SANS='max') }}"}])
def test_an_exercise_whose_source_has_changed_is_a_new_one(checks, change):
    shelved = import_archive(checks, zipped(SCRIPTS), "tp.zip")
    (changed,) = import_archive(checks, zipped(SCRIPTS | change), "tp.zip")
    assert shelf_of(shelved).claim_twin(changed) is None


@pytest.mark.not_quick
def test_the_command_counts_all_five_and_adds_nothing_from_a_renamed_archive(tmp_path):
    def run(name, *options):
        (tmp_path / name).write_bytes(zipped(FIVE))
        return run_grader("import", name, "out", "--lang", "en", *options, cwd=tmp_path).stdout

    def written():
        return {path: path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()}

    assert "Imported: 3 of 5." in run("tp.zip")
    first = written()
    lines = [json.loads(line) for line in run("tp (1).zip", "--json").splitlines()]
    assert [line["ok"] for line in lines] == [True, True, True, False, False]
    assert written() == first
