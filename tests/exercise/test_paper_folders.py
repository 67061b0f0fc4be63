"""An exercise's starter, solution and attempts as folders."""

import pytest

from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError
from grader.exercise.paper import Paper
from tests.several_files import MAIN, SOLUTION, TOOLS, folder, lab, lab_files, paper
from tests.support import DOUBLE, exercise_files

STARTER = folder("starter", main=MAIN, tools="")
QUESTIONS = {"prompt.md": b"# Quiz\n{{ why }}\n", "cases.py": b"from grader.cases import *\nask_text('why')\n"}


def test_folders_are_packed_papers_and_a_missing_file_is_inherited():
    attempt = {"attempts/wrong.idea/main.py": "# message: No.\n", "attempts/wrong.idea/answers.json": '{"q": "1"}'}
    exercise = lab(others=STARTER | {"starter/given.py": "X = 1", "attempts/error.flat.py": "1 / 0"} | attempt)
    assert (exercise.has_code, exercise.solution_file) == (True, "solution/main.py")
    assert exercise.starter == paper(tools="", given="X = 1")
    assert exercise.solution == paper(tools=TOOLS, given="X = 1")
    flat, whole = exercise.attempts
    assert (flat.name, flat.source) == ("error.flat", paper("1 / 0", tools=TOOLS, given="X = 1"))
    assert (whole.name, whole.verdict, whole.message.en) == ("wrong.idea", "wrong", "No.")
    assert Paper.unpacked(whole.source).answers == {"q": "1"}


def test_without_a_starter_each_file_starts_empty():
    assert lab().starter == paper("", tools="")


def test_only_the_starters_data_can_be_read(tmp_path):
    private = {"solution/answers.json": '{"q": "1"}', "solution/out.txt": "42", "solution/out.png": "picture"}
    private |= folder("attempts/wrong.x", main="") | {"attempts/wrong.x/answers.json": '{"q": "2"}'}
    public = STARTER | {"starter/towns.csv": "a", "starter/maps/one.png": "b", "starter/answers.json": "{}"}
    files = lab_files(SOLUTION | {"tools": "import PIL\n" + TOOLS}, others=private | public)
    folders.write(files, tmp_path / "together")
    halves = tmp_path / "exercises/lab", tmp_path / "reference/lab"
    for half, is_reference in zip(halves, (False, True), strict=True):
        folders.write({name: files[name] for name in files if name.startswith(("sol", "att")) == is_reference}, half)
    for exercise in (folders.load(tmp_path / "together"), folders.load(halves[0])):
        assert exercise.data == {"towns.csv": b"a", "maps/one.png": b"b"}
        assert Paper.unpacked(exercise.attempts[0].source).answers == {"q": "2"}
        assert not Paper.unpacked(exercise.solution).answers


def test_questions_alone_need_no_solution():
    exercise = Exercise("quiz", QUESTIONS | {"attempts/passed.all/answers.json": b'{"why": "So."}'})
    assert (exercise.has_code, exercise.solution, exercise.starter) == (False, "", "")
    assert [attempt.file for attempt in exercise.attempts] == ["attempts/passed.all/answers.json"]
    for files in (QUESTIONS | {"cases.py": b"show('f(1)')"}, QUESTIONS | {"starter.py": b""}):
        with pytest.raises(ExerciseError, match=r"quiz has no solution\.py"):
            Exercise("quiz", files)


@pytest.mark.parametrize(
    ("solution", "others", "start"),
    [
        ({"tools": ""}, {}, "solution/main.py: lab has no"),
        (SOLUTION, folder("starter", tools=""), "starter/main.py: This file is missing"),
        (SOLUTION, folder("attempts/wrong.x", tools=""), "attempts/wrong.x/main.py: This file is missing"),
        (SOLUTION, STARTER | {"starter.py": ""}, "starter.py: There is both `starter.py` and the folder `starter/`"),
        (SOLUTION, folder("starter", main=""), "solution/tools.py: The starter has no such file"),
        (SOLUTION, {"starter.py": ""}, "solution/tools.py: The starter has no such file"),
        (SOLUTION | {"my-tools": ""}, {}, "solution/my-tools.py: Python cannot import"),
        (SOLUTION | {"lib/more": ""}, {}, "solution/lib/more.py: This file is in a sub-folder"),
        (SOLUTION | {"random": ""}, {}, "solution/random.py: `random` is already the name of a module of Python's"),
        (SOLUTION, {"tools.py": ""}, "solution/tools.py: `tools` is already the name of a module of the exercise's"),
        (SOLUTION | {"tools": b"\n\xe9"}, {}, "solution/tools.py, line 2: "),
        (SOLUTION, STARTER | {"starter/a.csv": "1", "a.csv": "2"}, "starter/a.csv: The exercise has another"),
        (
            SOLUTION,
            folder("attempts/wrong.x", main="") | {"attempts/wrong.x/answers.json": "{\n,}"},
            "attempts/wrong.x/answers.json, line 2: This is not valid JSON",
        ),
    ],
)
def test_a_faulty_folder_is_refused_by_its_file(solution, others, start):
    with pytest.raises(ExerciseError) as refusal:
        lab(solution, others=others)
    assert refusal.value.text.en.startswith(start)


def test_an_exercise_of_one_file_works_whatever_folders_lie_beside_it():
    beside = ["solution/main.py", "solution/old one.py", "starter/notes.py", "starter/a.txt", "attempts/2024/main.py"]
    exercise = Exercise("double", exercise_files(starter_py="# Start") | dict.fromkeys(beside, b"oops("))
    assert (exercise.solution, exercise.starter, exercise.attempts) == (DOUBLE, "# Start", ())
    assert list(exercise.data) == ["starter/a.txt"]
    assert list(exercise.folders.ignored) == ["solution/", "starter/", "attempts/2024/"]
    with_tabs = Exercise("double", exercise_files() | dict.fromkeys(["starter/main.py", "starter/notes.py"], b"oops("))
    assert with_tabs.solution == DOUBLE


def test_answers_that_lie_beside_questions_are_no_data():
    left_behind = {"answers.json": b"{}", "trial/answers.json": b"{}", "towns.json": b"[]"}
    assert list(Exercise("quiz", QUESTIONS | left_behind).data) == ["towns.json"]
    assert "answers.json" in Exercise("double", exercise_files() | left_behind).data
