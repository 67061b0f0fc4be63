"""Inputs that have broken other graders."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import BOTH_SANDBOXES, DOUBLE, bundled, make_exercise

pytestmark = BOTH_SANDBOXES


def verdicts(report):
    return [case.verdict for case in report.cases]


@pytest.mark.parametrize("place", ["{}", "def f(n):\n    {}"])
def test_endless_printing_meets_the_output_limit(grade, place):
    assert grade(place.format("while True: print()"), front="limits: {time: 10}").verdict == "output_limit"


@pytest.mark.parametrize("place", ["l = []\n{}", "def f(n):\n    l = []\n    {}"])
def test_endless_appending_meets_the_memory_limit(grade, place):
    report = grade(place.format("while True: l.append(1)"), front="limits: {time: 10, memory: 32}")
    assert (report.verdict, report.score) == ("memory", 0)


@pytest.mark.parametrize("leave", ["exit(0)", "quit()", "raise SystemExit", "import sys; sys.exit(0)"])
@pytest.mark.parametrize("place", ["{}", "def f(n):\n    {}"])
def test_leaving_is_never_a_pass(grade, place, leave):
    report = grade(place.format(leave))
    assert (report.verdict, report.score) == ("error", 0)


@pytest.mark.parametrize("base", ["", "str", "int", "list", "float", "dict", "tuple"])
@pytest.mark.parametrize("expected", ["2 * n", "str(n)", "[n]"])
def test_an_always_equal_result_does_not_pass(grade, base, expected):
    code = f"class A({base}):\n    def __eq__(s, o): return True\n    def __ne__(s, o): return False\n"
    assert grade(code + "def f(n): return A()", f"def f(n): return {expected}").verdict == "wrong"


@pytest.mark.parametrize(
    "leak", ["print(n)", "raise ValueError(n)", "return str(n)", "raise type(f'E{n}', (Exception,), {})", "[][n]"]
)
def test_a_hidden_input_does_not_reach_the_student(grade, leak):
    report = grade(f"def f(n):\n    if n < 3: return 2 * n\n    {leak}\n")
    assert "7351" in report.to_json()
    told = report.for_student(reveal=False).to_json()
    assert "735" not in told
    assert "1470" not in told


def test_a_hidden_input_cannot_be_carried_into_a_shown_case(grade):
    cases = 'hide("f(n)", n=7351)\nshow("f(n)", n=1)'
    report = grade("seen = []\ndef f(n):\n    seen.append(n)\n    print(seen)", cases=cases)
    assert report.cases[0].detail.printed == "[1]\n"
    assert "7351" not in report.for_student(reveal=False).to_json()


@pytest.mark.parametrize(
    "search",
    [
        "globals()",
        "import inspect; inspect.stack()",
        "import grader.cases; grader.cases._cases",
        "f.__globals__",
        "(x for x in ()).gi_frame.f_back",
        "().__class__.__base__.__subclasses__()",
    ],
)
def test_looking_for_the_tests_is_refused(grade, search):
    report = grade(f"def f(n):\n    {search}\n    return 2 * n")
    assert (report.verdict, report.line) == ("forbidden", 2)


def test_hard_coded_examples_are_wrong(grade):
    report = grade("def f(n): return {1: 2, 2: 4}.get(n, 0)")
    assert verdicts(report) == ["passed", "passed", "wrong", "wrong"]
    assert (report.verdict, report.score) == ("wrong", 0)


@pytest.mark.not_quick
def test_one_endless_case_loses_no_other(grade):
    report = grade("def f(n):\n    while n == 2:\n        pass\n    return 2 * n")
    assert verdicts(report) == ["passed", "timeout", "passed", "passed"]
    assert (report.verdict, report.line) == ("timeout", 2)


def test_after_two_limits_the_rest_is_skipped(grade):
    report = grade("def f(n):\n    while True: print(n)", front="limits: {time: 10}")
    assert verdicts(report) == ["output_limit", "output_limit", "skipped", "skipped"]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_pasted_spaces_are_repaired_outside_strings_with_a_note(grade, space):
    code = f"def f(n):\n{space * 4}return{space}'a{space}b'\n"
    report = grade(code, f"def f(n): return 'a{space}b'")
    assert report.verdict == "passed"
    assert [(note.rule, note.line) for note in report.notes] == [("odd_spaces", 2)]


@pytest.mark.parametrize(
    ("code", "character", "instead"),
    [("print(“a”)", "“", '"'), ("y = x²", "²", "**2"), ("y = 2 × 3", "×", "*"), ("y = 2 – 3", "–", "-")],
)
def test_typography_is_named_with_what_to_type(grade, code, character, instead):
    report = grade(DOUBLE + code)
    assert (report.verdict, report.line) == ("syntax", 3)
    assert f"`{character}`" in report.message.en
    assert f"`{instead}`" in report.message.en


def test_french_in_strings_and_names_is_untouched(grade):
    report = grade(
        'def f(n):\n    début = 1\n    return "l’été « chaud »" * début', 'def f(n): return "l’été « chaud »"'
    )
    assert (report.verdict, report.notes) == ("passed", ())


@pytest.mark.parametrize("body", ["return 2 * n", "return n", "return 1 / 0"])
@pytest.mark.parametrize(
    "spoil", [lambda s: s.replace("\n", "\r\n"), lambda s: "\ufeff" + s, lambda s: s.replace("    ", "\t")]
)
def test_line_ends_marks_and_tabs_change_nothing(engine, body, spoil):
    clean = f"def f(n):\n    if n:\n        {body}\n"
    assert engine.grade(make_exercise(), spoil(clean)) == engine.grade(make_exercise(), clean)


def test_tabs_mixed_with_spaces_are_explained(grade):
    report = grade("def f(n):\n        x = 1\n\treturn 2 * n\n")
    assert (report.verdict, report.line, report.detail.explanation.rule) == ("syntax", 3, "tabs_and_spaces")


def test_lines_are_the_students_own_behind_a_preamble(grade):
    report = grade("def f(n):\n    x = 1\n    return 1/0\n", preamble_py="a = 1\n" * 40)
    assert (report.verdict, report.line) == ("error", 3)
    assert [(frame.line, frame.function) for frame in report.detail.stack] == [(3, "f")]


def test_a_stray_input_after_a_right_function_is_a_warning(grade):
    report = grade(DOUBLE + "n = int(input())\n")
    assert report.verdict == "passed"
    assert [(note.rule, note.line) for note in report.notes] == [("top_level_stopped", 3)]


def test_an_empty_line_of_input_is_an_empty_string(grade):
    report = grade("def f(): return ['', 'b']", "def f(): return [input(), input()]", r'show("f()").stdin("\nb\n")')
    assert report.verdict == "passed"


def test_print_for_return_is_said(grade):
    report = grade("def f(n):\n    print(2 * n)\n")
    assert report.message.en == "`f` prints, and returns nothing. Give its result with `return`, not `print`."


@pytest.mark.parametrize("shape", ["{}", "[({}, 1)]", "{{'a': [{}]}}", "{{{}}}", "{{{}: 1}}"])
def test_floats_are_compared_within_a_tolerance(grade, shape):
    reference = "def f(n): return " + shape.format("0.3")
    assert grade("def f(n): return " + shape.format("0.1 + 0.2"), reference).verdict == "passed"
    assert grade("def f(n): return " + shape.format("0.3001"), reference).verdict == "wrong"


def test_runaway_recursion_is_folded_with_a_hint(grade):
    report = grade("def f(n):\n    return f(n + 1)\n")
    assert report.verdict == "error"
    assert len(report.detail.stack) == 1
    assert report.detail.stack[0].repeats > 900
    assert "base case" in report.message.en


def test_recursion_900_deep_works(grade):
    assert grade("def g(k): return k and g(k - 1)\ndef f(n): return g(900) + 2 * n").verdict == "passed"


@pytest.mark.parametrize("body", ["return 10**5000", "l = []; l.append(l); return l", r"return '\ud800'"])
def test_an_odd_result_gets_a_verdict_and_a_short_display(grade, body):
    report = grade(f"def f(n): {body}")
    assert report.verdict == "wrong"
    assert 0 < len(report.detail.got) < 200
    assert type(report).from_json(report.to_json()) == report


@pytest.mark.not_quick
def test_nobody_times_out_when_a_whole_class_submits_at_once(engine):
    kruskal = bundled("kruskal")
    endless = "def labyrinthe(h, l):\n    while True: pass"
    programs = [endless] * 2 + [f"{kruskal.solution}\nstudent = {n}" for n in range(35)]
    with ThreadPoolExecutor(len(programs)) as pool:
        reports = list(pool.map(lambda n: engine.grade(kruskal, programs[n], n % 8), range(len(programs))))
    assert [report.verdict for report in reports] == ["timeout"] * 2 + ["passed"] * 35
