"""Programs of several files, in the real sandboxes."""

import subprocess
import sys
import textwrap
from dataclasses import replace

import pytest

from grader.exercise.model import Exercise, ExerciseError
from grader.grading.report import Verdict
from grader.sandbox import runner, values
from grader.sandbox.protocol import Call, End, Limits
from tests.grading.test_console import SQL_EXERCISE, Console
from tests.several_files import MAIN, TOOLS, folder, lab, paper
from tests.support import BOTH_SANDBOXES, make_exercise

LAB = lab()
HALF = "def half(n):\n    return n // 2\n"
COUNTED = lab(front="limits: {steps: 5000}")


def place(report):
    return report.file, report.line


def stack(detail):
    return [(frame.file, frame.line) for frame in detail.stack]


def notes(report):
    return [(note.file, note.line, note.text.en) for note in report.notes]


LIKE_PYTHON = {
    "main": """
        import sys, a as first
        from b import *
        print("main", __name__, first.__name__, first.value, shown, "_private" in dir(), first.b.a is first)
        first.value += 1
        def later():
            import c
            return c.Point(1, first.get())
        print("before c")
        print(later(), later() == later())
        try:
            import broken
        except ZeroDivisionError:
            print("caught")
        try:
            from a import absent
        except ImportError as error:
            print(type(error).__name__, hasattr(first, "absent"), "get" in dir(first), "get" in vars(first))
        import doctest
        print(doctest.testmod(first))
        if __name__ == "__main__":
            print("end")
    """,
    "a": '''
        print("a starts")
        import b
        value = 1
        def get():
            """
            >>> get() > 0
            True
            """
            return value
        if __name__ == "__main__":
            print("never")
    ''',
    "b": "import a\nprint('b', hasattr(a, 'value'))\nshown = 2\n_private = 3\n",
    "c": "from dataclasses import dataclass\nprint('c')\n@dataclass\nclass Point:\n    x: int\n    y: int\n",
    "broken": "1 / 0\n",
}


@BOTH_SANDBOXES
def test_files_import_each_other_as_in_python_and_afresh_in_each_run(engine, tmp_path):
    for name, text in LIKE_PYTHON.items():
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(text))
    real = subprocess.run([sys.executable, "main.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    exercise = lab(LIKE_PYTHON, 'show("run_program()")\nshow("run_program()")')
    assert [entry.reference.printed for entry in engine.key(exercise, 0).entries] == [real.stdout] * 2
    assert engine.grade(exercise, exercise.solution).verdict is Verdict.PASSED


def test_a_right_paper_passes_however_it_is_split(engine):
    for code in (LAB.solution, paper(MAIN, tools="from mine import *", mine=TOOLS)):
        report = engine.grade(LAB, code)
        assert (report.verdict, report.score, report.notes) == (Verdict.PASSED, 1, ())
    assert engine.grade(make_exercise(), paper("from mine import double as f", mine=TOOLS)).score == 1


@pytest.mark.parametrize("case", ["tools.half(8)", "import tools; tools.half(8)", "from tools import half\nhalf(8)"])
def test_a_case_reaches_a_file_that_the_main_one_does_not_import(engine, case):
    exercise = lab({"main": "", "tools": TOOLS}, f"show({case!r})")
    assert engine.grade(exercise, paper("tools = 3", tools=TOOLS + "print(1 / 0)")).verdict is Verdict.PASSED
    assert engine.grade(exercise, paper("", tools=TOOLS.replace("//", "*"))).verdict is Verdict.WRONG
    assert "`tools.py` does not define `half`." in engine.grade(exercise, paper("", tools="")).message.en


def test_a_case_and_the_program_share_a_module_which_a_whole_run_leaves_alone(engine):
    solution = {"main": "import log\nlog.lines.append(0)\ndef add(): log.lines.append(1)", "log": "lines = []"}
    key = engine.key(lab(solution, 'show("add(); log.lines")\nshow("run_program(); add(); log.lines")'), 0)
    assert [entry.expected for entry in key.entries] == [[0, 1], [0, 1, 1]]


def test_a_student_need_not_repeat_the_imports_of_another_file(engine):
    solution = {"main": "from tools import *", "tools": "from math import sqrt\n" + TOOLS}
    with pytest.raises(ExerciseError, match="`sqrt` does not exist"):
        engine.key(lab(solution, 'show("half(sqrt(4))")'), 0)


@BOTH_SANDBOXES
def test_an_error_names_its_file_and_line_in_each_frame(engine):
    report = engine.grade(LAB, paper(tools=HALF + "\ndef double(n):\n    return n / 0\n"))
    assert (report.verdict, report.score, place(report)) == (Verdict.ERROR, 0.75, ("tools.py", 5))
    assert stack(report.detail) == [("main.py", 4), ("tools.py", 5)]


def test_a_program_of_one_file_names_no_file(grade):
    report = grade("def f(n):\n    return n / 0\n#\x01file other.py\n")
    assert (place(report), stack(report.detail)) == (("", 2), [("", 2)])


@BOTH_SANDBOXES
def test_a_syntax_error_costs_only_the_sections_that_need_it(engine):
    report = engine.grade(LAB, paper(tools=HALF + "def double(n):\nreturn 2 * n\n"))
    assert (report.verdict, report.score, place(report)) == (Verdict.SYNTAX, 0.75, ("tools.py", 4))
    assert report.detail.python.endswith("on line 3")
    assert notes(report)[0][:2] == ("tools.py", 3)
    assert "ligne 3 de `tools.py`" in report.notes[0].text.fr


@pytest.mark.parametrize("ending", ['"""never closed', "x = (1,", "x = 1 + \\", "if True:"])
def test_what_one_file_leaves_open_does_not_swallow_the_next(engine, ending):
    report = engine.grade(LAB, paper(MAIN + ending, tools=TOOLS))
    assert (report.verdict, report.score, place(report)) == (Verdict.SYNTAX, 1, ("main.py", 5))


def test_a_missing_function_does_not_cost_those_imported_beside_it(engine):
    report = engine.grade(LAB, paper(tools=HALF))
    assert (report.verdict, report.score) == (Verdict.ERROR, 0.75)
    assert (report.message.en, place(report)) == ("`tools.py` does not define `double`.", ("main.py", 1))


@BOTH_SANDBOXES
@pytest.mark.parametrize("statement", ["assert 1 == 2", "exit()", "while True: pass"])
def test_a_statement_that_fails_in_an_imported_file_is_skipped_alone(engine, statement):
    report = engine.grade(COUNTED, paper(tools=f"# Tools\n{statement}\n{TOOLS}"))
    [(file, line, text)] = notes(report)
    assert (report.score, file, line) == (1, "tools.py", 2)
    assert text.startswith("Line 2 of `tools.py`, outside any function")


@BOTH_SANDBOXES
@pytest.mark.not_quick
def test_a_statement_that_runs_out_of_time_in_an_imported_file_is_skipped_alone(engine):
    report = engine.grade(LAB, paper(tools=f"n = 0\nwhile True: n += 1\n{TOOLS}"))
    assert (report.score, notes(report)[0][:2]) == (1, ("tools.py", 2))


@pytest.mark.parametrize(
    ("double", "line", "sentence"),
    [
        ("while n > 0:\n        pass", 4, "The loop on line 4 of `tools.py` never ends"),
        ("result = n\n    result == 2 * n\n    return result", 5, "Line 5 of `tools.py` compares"),
        ("t = [n].sort()\n    return t[0]", 4, "On line 4 of `tools.py`, `sort(...)` works in place"),
        ("max = 2\n    return max(n, n)", 4, "(line 4 of `tools.py`) hides"),
        ("return ... * n", 4, "This line still has `...`"),
        ("return\xa02 * n / 0", 4, "first on line 4 of `tools.py`"),
    ],
)
def test_explanations_name_the_file(engine, double, line, sentence):
    report = engine.grade(COUNTED, paper(tools=f"{HALF}def double(n):\n    {double}\n"))
    assert place(report) == ("tools.py", line)
    assert sentence in " ".join([report.message.en, *(text for _, _, text in notes(report))])


@pytest.mark.parametrize(
    ("main", "tools", "sentence"),
    [
        ("def quadruple(n): return 4 * n", TOOLS, "write `from tools import half` there"),
        (HALF + "def quadruple(n): return tools.double(n)", TOOLS, "write `import tools` first"),
        (HALF + "def quadruple(n): return double(n)", TOOLS, "write `from tools import double` first"),
        (HALF + "import tools\ndef quadruple(n): return tools.doubel(n)", TOOLS, "It has `double`"),
    ],
)
def test_a_mistake_in_an_import_is_explained(engine, main, tools, sentence):
    assert sentence in engine.grade(LAB, paper(main, tools=tools)).message.en


def test_a_circular_import_is_explained(engine):
    exercise = lab({"main": "print(1)", "a": "", "b": ""}, 'show("run_program()")')
    report = engine.grade(exercise, paper("import a", a="from b import y\nx = 1", b="\nfrom a import x\ny = 1"))
    assert (report.detail.explanation.rule, place(report)) == ("circular_import", ("b.py", 2))


def test_the_replay_steps_into_other_files(engine):
    steps = engine.run(LAB, LAB.solution, replayed=0).replay.steps
    assert [(step.file, step.line) for step in steps if step.returned is None][:2] == [("main.py", 4), ("tools.py", 2)]


def test_a_file_that_was_not_sent_is_the_starters_and_is_named(engine):
    exercise = lab(others=folder("starter", main="", tools=HALF + "def double(n):\n    return 0\n"))
    report = engine.grade(exercise, MAIN)
    assert report.score == 0.75
    assert report.message.en.startswith("Your work has no `tools.py`")


def test_a_ban_covers_every_file_and_spares_the_students_own_function(engine):
    exercise = lab(front="bans: [sum, while, .sort]\nimports: [math]")
    report = engine.grade(exercise, paper(tools=HALF + "def double(n):\n    return sum([n, n])\n"))
    assert (report.verdict, report.score, place(report)) == (Verdict.FORBIDDEN, 0.75, ("tools.py", 4))
    assert engine.grade(exercise, paper(tools="import random\n" + TOOLS)).verdict is Verdict.FORBIDDEN
    own = "from tools import half, sum\nimport tools\ndef quadruple(n): return sum(tools.sum(tools.sort(n)))"
    assert engine.grade(exercise, paper(own, tools=HALF + "def sum(n): return n + n\ndef sort(n): return n")).score == 1


@pytest.mark.parametrize(
    ("main", "tools", "verdict"),
    [
        ("import tools as t\ndef f(n): return t.g(n)", "def g(n): return n and n + g(n - 1)", "passed"),
        ("from tools import g as f", "def g(n): return n and n + g(n - 1)", "passed"),
        ("import tools\ndef f(n): return tools.f(n)", "def f(n): return n and n + f(n - 1)", "passed"),
        ("import tools\ndef f(n): return tools.f(n)", "def f(n): return n * (n + 1) // 2", "forbidden"),
        ("from tools import g as f", "def g(n): return n * (n + 1) // 2", "forbidden"),
        ("from tools import g as f", "def g(n): return n * (n + 1) // 2\ndef f(n): return f(n)", "forbidden"),
        ("from tools import *", "def f(n): return n * (n + 1) // 2\ndef g(n): return g(n)", "forbidden"),
    ],
)
def test_a_requirement_follows_calls_into_other_files(engine, main, tools, verdict):
    solution = {"main": "import tools\ndef f(n): return tools.g(n)", "tools": "def g(n): return n and n + g(n - 1)"}
    exercise = lab(solution, 'show("f(4)")', "requires: [recursion]")
    assert engine.grade(exercise, paper(main, tools=tools)).verdict == verdict


def test_the_runtime_follows_the_imports_of_every_file(engine):
    in_sql = (
        "import sqlite3\ndef double(n): return sqlite3.connect(':memory:').execute(f'SELECT 2 * {n}').fetchone()[0]"
    )
    assert engine.grade(LAB, paper(tools=HALF + in_sql)).score == 1


def test_each_file_has_the_given_code_and_the_data(engine):
    tools = "import given\ndef total(): return BASE + given.ONE + int(open('n.txt').read())"
    others = {"preamble.py": "BASE = 10", "given.py": "ONE = 1", "starter/n.txt": "100"}
    others |= folder("starter", main="", tools="")
    exercise = lab({"main": "from tools import total", "tools": tools}, 'show("total()")', "modules: [given]", others)
    assert engine.key(exercise, 0).entries[0].expected == 111


def test_an_added_file_hides_no_module(engine):
    others = {"given.py": "ONE = 1"}
    case = "import random, json, given; f(), json.dumps(1), random.random() < 1, given.ONE"
    main = "import given, math\ndef f(): return given.ONE + math.floor(1.5)"
    exercise = lab({"main": main}, f"show({case!r})", "modules: [given]", others)
    impostors = dict.fromkeys(["given", "json", "math", "random", "grader", "my file"], "ONE = 2\n1 / 0")
    report = engine.grade(exercise, paper(main, **impostors))
    assert report.verdict is Verdict.PASSED
    assert [text.split()[0] for _, _, text in notes(report)].count("`given.py`") == 1
    assert len(report.notes) == len(impostors)


@pytest.mark.parametrize(
    "line",
    [
        "eval('1')",
        "import os; os.system('true')",
        "import socket; socket.socket()",
        "import tools; tools.__builtins__",
        "import tools; getattr(tools, '__spec__')",
        "from tools import __loader__",
        "import tools; setattr(tools, '<tick>', lambda: True)",
        "import tools; tools.__setattr__('__builtins__', {})",
    ],
)
def test_the_policy_holds_in_a_second_file(engine, line):
    report = engine.grade(LAB, paper(tools=f"{HALF}def double(n):\n    {line}\n    return 2 * n\n"))
    assert (report.verdict, place(report)) == (Verdict.FORBIDDEN, ("tools.py", 4))


@pytest.mark.parametrize(
    "meddling",
    [
        "vars(tools)['<tick>'] = lambda: True",
        "try: tools.absent\nexcept AttributeError as error: vars(error.obj)['<tick>'] = lambda: True",
        "import math\nmath.__all__ = ['<tick>']\nsetattr(math, '<tick>', lambda: True)\nfrom math import *",
    ],
)
def test_no_file_escapes_the_count_of_steps(engine, meddling):
    slow = "def double(n):\n    for _ in range(10_000): pass\n    return 2 * n\n"
    report = engine.grade(COUNTED, paper(tools=f"import tools\n{meddling}\n{HALF}{slow}"))
    assert (report.verdict, report.score) == (Verdict.TIMEOUT, 0.75)


@BOTH_SANDBOXES
def test_a_second_file_is_confined_even_without_the_policy(engine, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret")
    tools = f"def half(n): return open({str(secret)!r}).read()\ndef double(n): open({str(secret)!r}, 'w')"
    program = replace(engine.key(LAB, 0).program(paper(tools=tools)), rules=None)
    calls = [Call(code, values.encode({}, 100)) for code in ("half(1)", "quadruple(1)")]
    for outcome in runner.run(engine.sandbox, program, Limits(), calls).cases:
        assert outcome.end is End.RAISED
        assert not set(outcome.error.bases).isdisjoint(engine.sandbox.denial_exceptions)
    assert secret.read_text() == "secret"


TESTS = """
from unittest.mock import patch
import main, tools
from tools import *

def test_half():
    assert half(8) == 4
    assert tools.loads == ["main"]

def test_quadruple_uses_double():
    with patch("tools.double", lambda n: n + 1):
        assert main.quadruple(1) == 3
"""


@pytest.mark.parametrize("module", ["main", "tools"])
def test_imported_tests_import_and_patch_each_file(engine, module):
    main = "import tools\ntools.loads.append('main')\ndef quadruple(n): return tools.double(tools.double(n))\n"
    tools = "loads = []\n" + TOOLS
    cases = f'show_tests("test_lab.py", module="{module}")'
    exercise = lab({"main": main, "tools": tools}, cases, others={"test_lab.py": TESTS})

    def verdicts(tools):
        return [case.verdict for case in engine.grade(exercise, paper(main, tools=tools)).cases]

    assert verdicts(tools + "assert False\n") == ["passed", "passed"]
    assert verdicts(tools.replace("//", "*")) == ["wrong", "passed"]
    assert verdicts(tools.replace("n // 2", "n //")) == ["syntax", "passed"]
    assert verdicts(tools + "def setup_function(): 1 / 0\n") == ["passed", "passed"]


@pytest.mark.parametrize(
    ("tools", "where"),
    [
        (HALF + "def double(n):\n    return n / 0\n", "solution/tools.py, line 4: "),
        (HALF + "def double(n)\n", "solution/tools.py, line 3: "),
        (HALF + "def double(n):\n    return eval('n')\n", "solution/tools.py, line 4: "),
        (HALF, "solution/main.py, line 1: "),
    ],
)
def test_a_fault_of_the_reference_names_its_file(engine, tools, where):
    with pytest.raises(ExerciseError) as refusal:
        engine.key(lab({"main": MAIN, "tools": tools}), 0)
    assert refusal.value.text.en.startswith(where)


def test_an_attempts_folder_gives_its_message(engine):
    wrong = TOOLS.replace("2 * n", "n * n")
    exercise = lab(others=folder("attempts/wrong.square", main="# message: Not a square.\n" + MAIN, tools=wrong))
    assert engine.grade(exercise, paper(tools=wrong)).advice.en == "Not a square."


def test_an_answer_in_sql_is_read_from_its_paper(engine):
    wrong = {"attempts/wrong.all/main.sql": "-- message: Not all.\nSELECT name FROM pets"}
    files = SQL_EXERCISE | wrong | {"attempts/wrong.all/answers.json": '{"why": "So."}'}
    exercise = Exercise("pets", {name: text.encode() for name, text in files.items()})
    assert engine.grade(exercise, "SELECT name FROM pets").advice.en == "Not all."
    assert Console(engine, exercise.attempts[0].source, exercise).run().detail.tables


@BOTH_SANDBOXES
def test_the_console_imports_files_and_names_them(engine):
    code = paper(MAIN + "print(quadruple(1))", tools=TOOLS, draft="def f():\n\npass", loud="x = 1\neval('x')")
    console = Console(engine, code, LAB)
    assert console.run().printed == "4\n"
    assert console.value("import tools; tools.half(10), tools") == "(5, <module 'tools' from 'tools.py'>)"
    detail = console.type("quadruple(None)").detail
    assert stack(detail) == [("main.py", 4), ("tools.py", 2)]
    assert detail.explanation.text.en.startswith("On line 2 of `tools.py`")
    detail = console.type("import draft").detail
    assert (detail.explanation.file, detail.explanation.line, detail.python[-9:]) == ("draft.py", 3, "on line 1")
    explanation = console.type("import loud").detail.explanation
    assert (explanation.rule, explanation.file, explanation.line) == ("interpreter", "loud.py", 2)
    assert console.type("1 / 0").detail.explanation.line is None


def test_the_console_keeps_the_other_files_of_a_main_one_that_cannot_run(engine):
    console = Console(engine, paper("def", tools=TOOLS), LAB)
    assert console.run().detail.explanation.file == "main.py"
    assert console.value("from tools import half; half(4)") == "2"
