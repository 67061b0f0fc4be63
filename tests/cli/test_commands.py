import json
import os
import pty
import subprocess

import pytest

from tests.processes import GRADER
from tests.support import DOUBLE, write_exercise


@pytest.fixture
def grader(tmp_path):
    write_exercise(tmp_path / "double")
    (tmp_path / "right.py").write_text(DOUBLE)
    (tmp_path / "faulty.py").write_text("def f(n):\n    return 1 / 0\n")

    def run(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        environment = os.environ | {"LC_ALL": "C.UTF-8", "TERM": "xterm"}
        return subprocess.run([*GRADER, *arguments], cwd=tmp_path, text=True, env=environment, timeout=120, **options)

    return run


@pytest.mark.not_quick
def test_roster_previews_a_list_or_says_why_not(grader, tmp_path):
    (tmp_path / "list.csv").write_bytes("Élèves;Sexe\nDE LA TOUR Zoé;F\n".encode("cp1252"))
    line = json.loads(grader("roster", "list.csv", "--json").stdout)
    assert (line["last_name"], line["first_name"]) == ("DE LA TOUR", "Zoé")
    refused = grader("roster", "right.py", "--json")
    assert (refused.returncode, refused.stdout) == (2, "") and "no student" in refused.stderr


def test_grade_prints_one_json_line_a_file_in_the_order_given(grader):
    done = grader("grade", "double", "faulty.py", "right.py", "faulty.py", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    faulty = ("faulty.py", "error", 0, 2)
    assert [(x["file"], x["verdict"], x["score"], x["line"]) for x in lines] == [
        faulty,
        ("right.py", "passed", 1, None),
        faulty,
    ]
    assert [case["verdict"] for case in lines[1]["cases"]] == ["passed"] * 4
    assert "7351" not in done.stdout
    assert (done.returncode, done.stderr) == (1, "")


def test_grade_exits_with_0_when_all_pass(grader):
    assert grader("grade", "double", "right.py").returncode == 0


def test_grade_speaks_french(grader):
    assert "divise par zéro" in grader("grade", "double", "faulty.py", "--lang", "fr").stdout


def test_grade_shows_a_progress_bar_on_a_terminal(grader):
    ours, theirs = pty.openpty()
    done = grader("grade", "double", "right.py", "right.py", "--json", stderr=theirs)
    assert b"100%" in os.read(ours, 65536)
    assert len(done.stdout.splitlines()) == 2
    os.close(ours), os.close(theirs)


def test_a_students_output_sends_no_command_to_the_terminal(grader, tmp_path):
    (tmp_path / "sly.py").write_text(r"def f(n): print('\x1b[2J')")
    assert r"\x1b[2J" in grader("grade", "double", "sly.py").stdout


def test_a_file_in_another_encoding_is_named_as_such_and_stops_no_other(grader, tmp_path):
    (tmp_path / "wide.py").write_text(DOUBLE, encoding="utf-16")
    first, second = map(json.loads, grader("grade", "double", "wide.py", "right.py", "--json").stdout.splitlines())
    assert (first["verdict"], second["verdict"]) == ("syntax", "passed")
    assert "UTF-8" in first["message"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["grade", "absent", "right.py"], "kruskal"),
        (["grade", "double", "absent.py"], "absent.py"),
        (["worker"], "--database and --broker"),
        (["serve", "--port", "0", "--data", "right.py/data"], "Cannot open"),
        (["check", "absent"], "absent"),
    ],
)
@pytest.mark.not_quick
def test_what_cannot_be_done_exits_with_2_and_says_why(grader, arguments, said):
    done = grader(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.not_quick
def test_check_reports_each_exercise_under_a_folder(grader, tmp_path):
    write_exercise(tmp_path / "generous", starter_py=DOUBLE)
    done = grader("check", ".", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(x["exercise"], x["ok"], len(x["problems"])) for x in lines] == [
        ("double", True, 0),
        ("generous", False, 1),
    ]
    assert done.returncode == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_doctor_shows_the_proofs_whatever_the_pipes_encoding(grader, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = grader("doctor")
    assert done.returncode == 0
    assert "✓ cannot read a file" in done.stdout
    assert "✗" not in done.stdout and "In use: native" in done.stdout
