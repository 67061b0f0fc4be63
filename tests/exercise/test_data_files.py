import pytest

from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError


def load(tmp_path, own, reference):
    folders.write({name: text.encode() for name, text in own.items()}, tmp_path / "exercises" / "essai")
    folders.write({name: text.encode() for name, text in reference.items()}, tmp_path / "reference" / "essai")
    return folders.load(tmp_path / "exercises" / "essai")


def test_a_program_opens_the_images_of_the_own_half_but_none_that_only_illustrates(tmp_path):
    prompt = "# Essai\nOuvrez `chat.png`.\n![](chat.png) ![](attendu.png)"
    own = {"prompt.md": prompt, "cases.py": "", "chat.png": "1", "attendu.png": "2", "photo1.bmp": "3"}
    reference = {
        "solution.py": "from PIL import Image\nimage.save('corrige.png')",
        "remarks.md": "![](corrige.png)",
        "corrige.png": "4",
        "secret.png": "5",
    }
    exercise = load(tmp_path, own, reference)
    assert set(exercise.data) == {"chat.png", "photo1.bmp"}
    assert "corrige.png" in exercise.files


def test_an_exercise_that_imports_no_such_package_has_the_same_files_and_data_as_without_them(tmp_path):
    own = {"prompt.md": "# Essai\n`a.png`", "cases.py": "", "a.png": "1", "big.db": "x" * 6_000_000, "notes.sql": ""}
    exercise = load(tmp_path, own, {"solution.py": ""})
    assert set(exercise.files) == {"prompt.md", "cases.py", "solution.py", "a.png"}
    assert not exercise.data


def test_a_program_that_imports_sqlite3_opens_databases_but_never_a_solution(tmp_path):
    own = {"prompt.md": "# Essai", "cases.py": "", "a.db": "1", "b.sql": "2", "solution.sql": "3", "attempts/x.sql": ""}
    exercise = load(tmp_path, own, {"solution.py": "import sqlite3", "secret.db": "4"})
    assert set(exercise.data) == {"a.db", "b.sql"}


def test_an_image_past_the_limit_is_left_out_and_refuses_nothing(tmp_path):
    own = {"prompt.md": "# Essai", "cases.py": "", "big.png": "x" * 2_200_000, "small.png": "1"}
    assert set(load(tmp_path, own, {"solution.py": "import matplotlib.pyplot as plt"}).data) == {"small.png"}


def test_an_sql_exercise_is_read_from_its_two_halves(tmp_path):
    own = {"prompt.md": "# Essai", "cases.py": "", "database.sql": "CREATE", "starter.sql": "-- ?"}
    attempt = "-- message: Un\n--   deux.\n-- message.en: One.\nSELECT 2"
    exercise = load(tmp_path, own, {"solution.sql": "SELECT 1", "attempts/wrong.two.sql": attempt})
    assert (exercise.database, exercise.starter, exercise.solution) == ("CREATE", "-- ?", "SELECT 1")
    assert [(a.verdict, a.message.fr, a.message.en) for a in exercise.attempts] == [("wrong", "Un deux.", "One.")]
    assert not exercise.data


@pytest.mark.parametrize(("present", "absent"), [("solution.sql", "database.sql"), ("database.sql", "solution.sql")])
def test_an_sql_exercise_needs_both_of_its_files(present, absent):
    with pytest.raises(ExerciseError, match=f"has no {absent}"):
        Exercise("essai", {"prompt.md": b"# Essai", "cases.py": b"", present: b""})
