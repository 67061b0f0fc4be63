"""Programs, files, any order, and bans."""

import pytest

from grader.exercise import folders
from grader.grading.statement import statement
from tests.support import BOTH_SANDBOXES, bundled, make_exercise, write_exercise

pytestmark = BOTH_SANDBOXES

ECHO = "print(2 * int(input()))\n"
TYPED = 'show("run_program()").stdin("4\\n")\nhide("run_program()").stdin("7\\n")'
READ = "def f(name):\n    return open(name).read()\n"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ('n = int(input("Un nombre ? "))\nprint(n + n)', "passed"),
        (
            "while True:\n    try:\n        n = int(input())\n        break\n    except Exception: pass\nprint(2*n)",
            "passed",
        ),
        ("print(8)", "wrong"),
        ("", "wrong"),
        ("input()\n" + ECHO, "wrong"),
        (ECHO + "exit()", "passed"),
    ],
)
def test_a_whole_program_runs_afresh_on_each_cases_lines(grade, code, verdict):
    report = grade(code, ECHO, TYPED)
    assert (report.verdict, report.notes) == (verdict, ())
    assert report.cases[0].call == "# input() → '4'\nrun_program()"


def test_a_program_and_its_functions_can_both_be_tried(grade):
    both = "def f(n):\n    return 2 * n\nprint(f(int(input())))\n"
    report = grade(both, both, TYPED + '\nshow("f(3)")')
    assert (report.verdict, report.notes) == ("passed", ())


def test_each_case_gets_the_data_files_as_they_were_saved(grade):
    spoils = "def f(name):\n    text = open(name).read()\n    open(name, 'w').write('spoilt')\n    return text\n"
    report = grade(spoils, READ, 'show("f(n)", n="a.txt")\nshow("f(n)", n="./a.txt")', a_txt="\ufeffété\r\n")
    assert (report.verdict, report.cases[1].detail.got) == ("passed", "'été\\n'")


@pytest.mark.parametrize("name", ["solution.py", "cases.py", "secret.txt", "/etc/hostname"])
def test_no_other_file_can_be_opened(grade, name):
    cases = 'show("f(n)", n="a.txt")\nhide("f(n)", n="secret.txt").file("secret.txt", "s")'
    report = grade(f"def f(name):\n    return open({name!r}).read()", READ, cases, a_txt="a")
    assert report.cases[0].detail.python.startswith("FileNotFoundError")


def test_a_case_reads_what_the_program_wrote(grade):
    writes = (
        "def f():\n    with open('b.txt', 'w') as out:\n        print(1, file=out)\n    open('b.txt', 'a').write('2')\n"
    )
    assert grade(writes, writes, """show("f(); open('b.txt').read()")""").cases[0].detail.got == "'1\\n2'"


def test_a_data_file_beside_the_reference_is_not_offered(tmp_path, engine):
    write_exercise(tmp_path / "exercises/double", given_txt="a")
    write_exercise(tmp_path / "reference/double", answers_txt="b")
    assert list(engine.key(folders.load(tmp_path / "exercises/double"), 0).reference_program.files) == ["given.txt"]


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        ("[[2], 0.1 + 0.2, 1, 1.0]", "passed"),
        ("[[2], 0.3, 1, [2]]", "wrong"),
        ("[[2], 0.3, 1]", "wrong"),
        ("(1, 1, 0.3, [2])", "wrong"),
        ("None", "wrong"),
    ],
)
def test_any_order_counts_each_member(grade, result, verdict):
    assert grade(f"x = {result}", "x = [1, 1, 0.3, [2]]", 'show("x").any_order()').verdict == verdict


@pytest.mark.parametrize("line", ["return n * 2", "n *= 2", "return n in [1]", "return n or 2"])
def test_an_operator_can_be_banned(grade, line):
    report = grade(f"def f(n):\n    {line}\n", "def f(n):\n    return n + n\n", front='bans: ["*", in, or]')
    assert (report.verdict, report.line) == ("forbidden", 2)


def test_only_a_listed_helper_can_be_imported(grade):
    files = {"given_py": "TWO = 2", "secret_py": "TWO = 2", "front": "modules: [given]"}
    assert grade("from given import TWO\nf = lambda n: TWO * n", **files).verdict == "passed"
    assert grade("from secret import TWO\nf = lambda n: TWO * n", **files).verdict == "forbidden"


def test_tabs_are_the_only_fields_of_a_prompt(engine):
    prompt = '# T\n\n=== "A"\n\n    one\n\n=== "B"\n\n    two\n\n<input type="password" name="code" id="work">\n'
    (block,) = statement(engine.key(make_exercise(prompt_md=prompt), 0), "en")
    assert block.html.count('name="__tabbed_1"') == 2
    assert block.html.count("<input") == 2


def test_the_examples_show_what_is_typed_and_printed(engine):
    (block,) = statement(engine.key(bundled("caisse"), 0), "en")
    assert "input() → '5', '2', '8', ''" in block.html.replace("&#39;", "'")
