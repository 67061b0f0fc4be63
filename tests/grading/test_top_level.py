"""A top-level statement that fails costs nothing, a whole program may end early, and limits are counted by function."""

import pytest

from grader.exercise.model import ExerciseError
from grader.sandbox import skipping
from tests.support import BOTH_SANDBOXES, DOUBLE, make_exercise

pytestmark = BOTH_SANDBOXES

STEPS = "limits: {steps: 1000, memory: 32, output: 1}"
RETRY = "while True:\n    try:\n        n = int(input())\n        break\n    {}:\n        print('Again.')\n"


def lines_of_notes(report):
    return [note.line for note in report.notes]


def verdicts(report):
    return [case.verdict for case in report.cases]


@pytest.mark.parametrize(
    ("statement", "line", "said"),
    [
        ("assert TWO == 3", 2, "AssertionError"),
        ("exit()", 2, "ends the program"),
        ("import sys; sys.exit(print())", 2, "ends the program"),
        ("if __name__ == '__main__':\n    n = int(input())\n    print(n)", 3, "`input()`"),
        ("n = int(input())\nprint(n)", 2, "`input()`"),
        (RETRY.format("except"), 4, "`input()`"),
        (RETRY.format("except Exception"), 4, "`input()`"),
        (RETRY.format("except (ValueError, EOFError)"), 4, "`input()`"),
        ("while True: pass", 2, "Too slow"),
        ("while True: print('a' * 99)", 2, "Too much output"),
        ("[0] * 10**9", 2, "Too much memory"),
    ],
)
def test_a_statement_that_fails_is_skipped_and_later_definitions_count(grade, statement, line, said):
    report = grade(f"TWO = 2\n{statement}\nONE = 1\ndef f(n): return TWO * ONE * n\n", front=STEPS)
    assert (report.verdict, report.score, lines_of_notes(report)) == ("passed", 1, [line])
    assert said in report.notes[0].text.en


@pytest.mark.not_quick
@pytest.mark.parametrize("statement", ["time.sleep(4)", "while True: pass", "sum(range(10**12))"])
def test_a_statement_that_meets_a_time_limit_is_skipped_and_no_other(grade, statement):
    slow_but_needed = "k = 0\nwhile k < 300_000:\n    k += 1\n"
    report = grade(f"import time\n{slow_but_needed}{statement}\ndef f(n): return k // 150_000 * n\n")
    assert (report.verdict, lines_of_notes(report)) == ("passed", [5])


def test_limits_at_the_top_level_are_bounded_and_definitions_still_count(grade):
    endless = "def spin():\n    while True: pass\n" + "while True: pass\n" * 9 + "ONE = int('1')\n" + "x = spin()\n" * 9
    report = grade(endless + "TWO = 2\ndef f(n): return ONE * TWO * n\n", front=STEPS)
    assert report.verdict == "passed"
    assert ["was stopped" in note.text.en for note in report.notes] == [True, True, False, False, False, False]


def test_an_endless_function_is_tried_once_at_the_top_level(grade):
    report = grade("def f(n):\n    while True: pass\nassert f(1) == 2\nprint(f(2))\nprint('end')\n", front=STEPS)
    assert (report.verdict, report.line, report.top_level.printed) == ("timeout", 2, "end\n")
    assert ["was stopped" in note.text.en for note in report.notes] == [True, False]


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("TWO = 1 / 0\ndef f(n): return TWO * n", "error"),
        ("TWO = [0] * 10**9\ndef f(n): return TWO * n", "memory"),
        ("@unknown\ndef f(n): return 2 * n", "error"),
    ],
)
def test_a_case_that_needs_a_skipped_statement_takes_its_failure(grade, code, verdict):
    report = grade(code, front=STEPS)
    assert (report.verdict, report.line, report.score) == (verdict, 1, 0)


def test_a_replay_skips_the_same_statement(engine):
    report = engine.run(make_exercise(front=STEPS), "while True: pass\n" + DOUBLE, replayed=0)
    assert report.replay.steps[-1].returned == "2"


def test_the_reference_may_exit_or_read_at_its_top_level_but_not_fail(grade):
    assert grade(DOUBLE, "n = input()\nprint(n)\n" + DOUBLE + "exit()").verdict == "passed"
    with pytest.raises(ExerciseError):
        grade(DOUBLE, DOUBLE + "assert f(1) == 3")


def sections_of(names):
    return "".join(f'section("{name}")\nshow("{name}(1)")\nhide("{name}(2)")\nhide("{name}(3)")\n' for name in names)


def program_of(names, endless):
    return "".join(f"def {name}(n):\n    while {name in endless}: pass\n" for name in names)


def test_after_two_limits_only_the_same_function_is_skipped(grade):
    report = grade(program_of("abc", endless="a"), program_of("abc", ""), sections_of("abc"), front=STEPS)
    assert verdicts(report) == ["timeout", "passed", "passed", "timeout", "skipped", *["passed"] * 4]
    assert (report.verdict, report.line, report.score) == ("timeout", 2, pytest.approx(2 / 3))


def test_several_endless_functions_cost_one_limit_each_up_to_a_bound(grade):
    names = "abcdefgh"
    exercise = (program_of(names, ""), sections_of(names))
    report = grade(program_of(names, endless="abcd"), *exercise, front=STEPS)
    assert (verdicts(report).count("timeout"), report.score) == (4, 0.5)
    report = grade(program_of(names, endless=names), *exercise, front=STEPS)
    assert verdicts(report).count("timeout") == skipping.MAX_LIMITS_MET


def test_an_endless_method_spares_the_other_methods(grade):
    source = "class A:\n    def a(self):\n        while {}: pass\n    def b(self): pass\n"
    cases = 'section("a")\n' + 'show("A().a()")\n' * 3 + 'section("b")\nshow("A().b()")'
    report = grade(source.format(True), source.format(False), cases, front=STEPS)
    assert verdicts(report) == ["timeout", "timeout", "skipped", "passed"]


SIGN = "n = int(input())\nif n < 0:\n    print('negative')\n    {}\nprint(n)\n"
TYPED = 'show("run_program()").stdin("-1\\n")\nhide("run_program()").stdin("4\\n")'


@pytest.mark.parametrize(
    "ending",
    [
        "exit()",
        "import sys; sys.exit('Bye.')",
        "raise SystemExit(1)",
        "input('Press Enter')",
        RETRY.format("except").replace("\n", "\n    "),
        RETRY.format("except BaseException").replace("\n", "\n    "),
        RETRY.format("except EOFError").replace("\n", "\n    "),
        "def ask():\n        try: input()\n        except: print('Again.'); ask()\n    ask()",
    ],
)
def test_a_whole_program_may_end_by_exit_or_past_its_input(grade, ending):
    assert grade(SIGN.format(ending), SIGN.format("exit()"), TYPED).verdict == "passed"
    assert grade(SIGN.format("exit()"), SIGN.format(ending), TYPED).verdict == "passed"


@pytest.mark.parametrize("program", ["exit()", "input(); input()", SIGN.format("print(n); exit()")])
def test_what_an_ended_program_printed_is_compared(grade, program):
    assert grade(program, SIGN.format("exit()"), TYPED).verdict == "wrong"


@pytest.mark.parametrize("handler", ["except EOFError", "except"])
def test_a_program_may_read_to_the_end_of_its_input_and_go_on(grade, handler):
    program = f"total = 0\nwhile True:\n    try: total += int(input())\n    {handler}: break\nprint(total)\ninput()"
    assert grade(program, "print(3)", 'show("run_program()").stdin("1\\n2\\n")').verdict == "passed"


def test_a_case_goes_on_after_its_program_has_ended(grade):
    program = "with open('a.txt', 'w') as file:\n    file.write('a')\n    " + RETRY.format("except").replace(
        "\n", "\n    "
    )
    report = grade(program, "open('a.txt', 'w').write('a')", """show("run_program(); open('a.txt').read()")""")
    assert report.verdict == "passed"


def test_a_programs_own_eoferror_is_an_error(grade):
    assert grade("print(1)\nraise EOFError", "print(1)", 'show("run_program()")').verdict == "error"


def test_a_case_may_still_expect_a_program_to_exit(grade):
    assert grade("quit()", "exit()", 'show("run_program()").raises()').verdict == "passed"
    assert grade("", "exit()", 'show("run_program()").raises()').verdict == "wrong"


def test_a_retry_on_input_in_a_graded_function_is_an_error(grade):
    report = grade("def f(n):\n    " + RETRY.format("except").replace("\n", "\n    "))
    assert (report.verdict, report.line, report.detail.python[:8]) == ("error", 4, "EOFError")
