import pytest

from grader.exercise.model import ExerciseError
from grader.grading.source import MAX_SOURCE
from tests.support import DOUBLE, make_exercise

SECTIONS = """
section("Small")
show("f(n)", n=1)
section("Large", points=3, hint="Think big.")
hide("f(n)", n=900)
hide("f(n)", n=50)
hide("f(n)", n=5)
"""


def test_a_section_is_scored_all_or_nothing(grade):
    assert grade("def f(n): return 2 * n if n < 100 else 0", cases=SECTIONS).score == 0.25


def test_a_failing_shown_case_gives_call_expected_and_actual(grade):
    report = grade("def f(n): return n")
    assert (report.cases[report.lead].call, report.detail.expected, report.detail.got) == ("f(1)", "2", "1")


def test_the_smallest_failing_case_leads_and_only_it_is_revealed(grade):
    report = grade("def f(n): return 2 * n if n < 10 else 0", cases=SECTIONS)
    assert [case.call for case in report.for_student(reveal=True).cases] == ["f(1)", "", "f(50)", ""]
    closed = report.for_student(reveal=False)
    assert [case.call for case in closed.cases] == ["f(1)", "", "", ""]
    assert closed.detail is None


def test_variants_differ_and_each_is_stable(engine):
    def inputs(variant, comment):
        exercise = make_exercise(cases=f'hide("f(n)", n=rng.randrange(10**9))  # {comment}')
        return engine.key(exercise, variant).entries[0].case.given

    assert len({inputs(variant, "a") for variant in range(8)}) == 8
    assert inputs(3, "a") == inputs(3, "b")


def test_a_run_tries_shown_cases_only_for_no_mark(engine):
    report = engine.run(make_exercise(), DOUBLE + "print('mine')")
    assert (report.verdict, report.score, len(report.cases)) == ("passed", 0, 2)
    assert report.top_level.printed == "mine\n"


def test_printing_counts_only_when_the_reference_prints(grade):
    assert grade("def f(n):\n    print('debug')\n    return 2 * n").verdict == "passed"
    assert grade("def f(n): print(n, '')", "def f(n): print(n)").verdict == "passed"
    assert grade("def f(n): print(-n)", "def f(n): print(n)").verdict == "wrong"


def test_an_expected_exception_is_compared_by_type(grade):
    exercise = ("def f(n): raise ValueError('no')", 'show("f(1)").raises()')
    assert grade("def f(n): raise ValueError('other words')", *exercise).verdict == "passed"
    assert grade("def f(n): raise KeyError", *exercise).verdict == "error"
    assert grade("def f(n): return 'ValueError'", *exercise).verdict == "wrong"


def test_a_judge_decides_and_its_assert_is_the_feedback(grade):
    cases = """
    def even(got, expected, n):
        assert got % 2 == 0, text("Impair.", en="Odd.")
    show("f(n)", even, n=1)
    """
    assert grade("def f(n): return 10", cases=cases).verdict == "passed"
    report = grade("def f(n): return 11", cases=cases)
    assert (report.verdict, report.message.fr, report.message.en) == ("wrong", "Impair.", "Odd.")


def test_a_judge_that_crashes_is_the_exercises_fault(grade):
    with pytest.raises(ExerciseError, match="TypeError"):
        grade("def f(n): return None", cases='show("f(1)", lambda got, expected: got > 0)')


def test_a_students_names_neither_break_nor_fool_a_case(grade):
    exercise = {"cases": 'show("list(tidy(f(n)))", n=3)', "preamble_py": "def tidy(x): return [x]"}
    assert grade(DOUBLE + "list = []\ntidy = None", **exercise).verdict == "passed"
    assert grade("def f(n): return 0\ndef tidy(x): return [6]", **exercise).verdict == "wrong"


def test_each_case_gets_fresh_inputs(grade):
    cases = 't = [1, 2]\nshow("f(t)", t=t)\nshow("f(t)", t=t)'
    assert grade("def f(t): return t.pop()", "def f(t): return t[-1]", cases).verdict == "passed"


@pytest.mark.not_quick
def test_sleeping_meets_the_wall_clock(grade):
    report = grade("import time\ndef f(n):\n    time.sleep(60)", cases='show("f(1)")')
    assert (report.verdict, report.detail.explanation.rule) == ("timeout", "wall")


@pytest.mark.not_quick
def test_a_limit_cannot_be_caught(grade):
    code = "def f(n):\n    try:\n        while True: pass\n    except BaseException:\n        return 2 * n"
    assert grade(code, cases='show("f(1)")').verdict == "timeout"


def test_a_huge_result_is_refused(grade):
    report = grade("def f(n): return 'x' * 2_000_000")
    assert (report.verdict, report.detail.explanation.rule) == ("output_limit", "result")


def test_a_source_past_the_limit_is_refused_and_one_at_it_is_graded(grade):
    assert grade(DOUBLE.ljust(MAX_SOURCE, "#")).verdict == "passed"
    report = grade(DOUBLE.ljust(MAX_SOURCE + 1, "#"))
    assert (report.verdict, report.detail.explanation.rule) == ("forbidden", "too_long")


def test_the_step_budget_is_exact(grade):
    loop = "def f(n):\n    for _ in range({}): pass\n    return 2 * n"
    assert grade(loop.format(99), front="limits: {steps: 100}").verdict == "passed"
    assert grade(loop.format(100), front="limits: {steps: 100}").verdict == "timeout"


def test_a_submission_that_behaves_like_a_known_attempt_gets_its_message(grade):
    known = {"attempts/wrong.square_py": "# message: Au carré.\n# message.en: Squared.\ndef f(n): return n * n"}
    assert grade("def f(x): return x ** 2", **known).advice.en == "Squared."
    assert grade("def f(x): return x ** 3", **known).advice is None


def test_of_two_alike_attempts_the_closest_wins_even_after_two_dashes(grade):
    known = {
        "attempts/wrong.a_py": "# message: A.\n# message.en: Power.\ndef f(n): return len('+--+') * 0 + pow(n, 2)",
        "attempts/wrong.b_py": "# message: B.\n# message.en: Sum.\ndef f(n): return len('+--+') * 0 + sum([n] * n)",
    }
    assert grade("def f(x): return len('+--+') * 0 + pow(x, 2)", **known).advice.en == "Power."
    assert grade("def f(x): return len('+--+') * 0 + sum([x] * x)", **known).advice.en == "Sum."
