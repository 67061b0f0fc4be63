"""`grader grade` on folders of files and answers."""

import json

import pytest
from click.testing import CliRunner

from grader.cli.main import main
from grader.exercise import folders
from tests.grading.labs import lab_files

TOOLS = "def twice(n):\n    return 2 * n\n"
MAIN = "from tools import twice\n\ndef f(n):\n    return twice(n)\n"
CASES = """
show("f(n)", n=1)
ask_choice("pick", right=["oui"], wrong=["non"])
ask_value("half", "f(5) / 4")
ask_text("why")
"""
RIGHT = {"pick": ["oui"], "half": "2.5", "why": "Parce que."}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders.write(
        lab_files(CASES, None, files={"solution/main.py": MAIN, "solution/tools.py": TOOLS}), tmp_path / "lab"
    )
    return lambda *arguments: CliRunner().invoke(main, ["grade", "lab", "--lang", "en", *arguments])


@pytest.fixture
def hand_in(tmp_path):
    def write(name, answers, tools=TOOLS):
        texts = {"main.py": MAIN, "tools.py": tools, "answers.json": answers, ".venv/lib/other.py": "not Python"}
        folders.write({file: text.encode() for file, text in texts.items()}, tmp_path / name)
        return name

    return write


def test_folders_and_files_are_graded_together_and_a_bad_one_stops_no_other(grade, hand_in, tmp_path):
    (tmp_path / "alone.py").write_text("def f(n):\n    return n + n\n")
    names = [
        hand_in("right", json.dumps(RIGHT)),
        hand_in("unreadable", '{"pick": ["oui"],\n"half": 2,5}'),
        "alone.py",
        hand_in("faulty", json.dumps(RIGHT | {"half": "2,5", "hlaf": "1"}), tools="def twice(n):\n    return 2 * m\n"),
    ]
    result = grade(*names, "--json")
    right, unreadable, alone, faulty = reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [(report["file"], report["verdict"], report["score"], report["pending"]) for report in reports] == [
        ("right", "passed", 0.75, 0.25),
        ("unreadable", "syntax", 0, 0),
        ("alone.py", "wrong", 0.25, 0),
        ("faulty", "error", 0.25, 0.25),
    ]
    assert [(question["name"], question["score"], question["pending"]) for question in right["questions"]] == [
        ("pick", 1, False),
        ("half", 1, False),
        ("why", 0, True),
    ]
    assert unreadable["message"].startswith("answers.json, line 2: ")
    assert "2.5" not in json.dumps(alone["questions"])
    assert (faulty["line_file"], faulty["line"]) == ("tools.py", 2)
    assert "with a point" in faulty["questions"][1]["message"]
    assert "`hlaf`" in faulty["notes"][0]["message"]


def test_the_terminal_shows_each_question_and_the_right_answer_only_if_asked(grade, hand_in):
    name = hand_in("work", json.dumps(RIGHT | {"half": "3"}))
    assert grade(name).stdout.splitlines()[:5] == [
        "work: Wrong result (50% so far, and 25% to be marked)",
        "  Every case passes. Questions to look at again: `half`. Some of the points are for your teacher to give.",
        "  ✓ pick — This answer is right.",
        "  ✗ half — This is not the value of the code.",
        "  … why — Your teacher marks this answer.",
    ]
    assert "    Expected: 2.5\n" in grade(name, "--reveal").stdout


def test_the_terminal_names_the_file_of_a_line(grade, hand_in):
    output = grade(hand_in("work", "{}", tools="def twice(n):\n    return 2 * m\n")).stdout
    assert "  tools.py, line 2: " in output
    assert "  main.py, line 4, in f\n" in output
