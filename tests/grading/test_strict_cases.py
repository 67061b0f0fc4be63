"""`.strict()`, `.within()`, and a judge that reads the printed text."""

import pytest

COPY = "def f(t): return [2 * x for x in t]"
IN_PLACE = "def f(t):\n    t[:] = [2 * x for x in t]\n    return t"


@pytest.mark.parametrize(("got", "expected"), [("1", "True"), ("6.0", "6"), ("[{'a': 1.0}]", "[{'a': 1}]")])
@pytest.mark.parametrize("case", ['show("x")', 'show("[x, 0]").any_order()', 'show("x", lambda a, b: a == b)'])
def test_a_strict_case_requires_the_references_types(grade, got, expected, case):
    assert grade(f"x = {got}", f"x = {expected}", case).verdict == "passed"
    assert grade(f"x = {got}", f"x = {expected}", case + ".strict()").verdict == "wrong"
    assert grade(f"x = {expected}", f"x = {expected}", case + ".strict()").verdict == "passed"


@pytest.mark.parametrize("judge", ["", "lambda got, expected: got == expected, "])
def test_a_strict_case_requires_the_given_values_as_the_reference_leaves_them(grade, judge):
    case = f'show("f(t)", {judge}t=[1, 2])'
    assert grade(IN_PLACE, COPY, case).verdict == "passed"
    assert grade(COPY, COPY, case + ".strict()").verdict == "passed"
    report = grade(IN_PLACE, COPY, case + ".strict()")
    assert (report.verdict, report.detail.expected, report.detail.got) == ("wrong", "t = [1, 2]", "t = [2, 4]")
    assert report.message.en == "The call changes `t`, which it must leave as it was given."
    assert "must change `t` itself" in grade(COPY, IN_PLACE, case + ".strict()").message.en


def test_a_strict_case_that_raises_checks_the_given_values_too(grade):
    exercise = ("def f(t): raise ValueError", 'show("f(t)", t=[1]).raises().strict()')
    assert grade("def f(t): raise ValueError", *exercise).verdict == "passed"
    assert grade("def f(t): raise ValueError(t.pop())", *exercise).verdict == "wrong"


def test_an_altered_hidden_value_does_not_reach_the_student(grade):
    report = grade(IN_PLACE, COPY, 'hide("f(t)", t=[7351]).strict()')
    assert "7351" in report.to_json()
    assert "7351" not in report.for_student(reveal=False).to_json()


@pytest.mark.parametrize("body", ["return {}", "return [({}, 1)]", "print('pi is', {})", "t.append({})"])
def test_within_sets_an_absolute_tolerance(grade, body):
    exercise = ("def f(t): " + body.format(3.14159), 'show("f(t)", t=[]).within(0.01).strict()')
    assert grade("def f(t): " + body.format(3.14), *exercise).verdict == "passed"
    assert grade("def f(t): " + body.format(3.13), *exercise).verdict == "wrong"


def test_printed_floats_may_differ_by_rounding(grade):
    assert grade("print(0.3 + 0.2 + 0.1)", "print(0.1 + 0.2 + 0.3)", 'show("run_program()")').verdict == "passed"


def test_a_judge_gets_the_whole_printed_text_even_if_the_reference_prints_nothing(grade):
    cases = 'show("f(n)", lambda got, expected, printed: "!" not in printed, n=1)'
    assert grade("def f(n): print('a' * 9000)", cases=cases).verdict == "passed"
    assert grade("def f(n): print('a' * 9000, '!')", cases=cases).verdict == "wrong"


def test_a_judge_replaces_the_comparison_of_the_printed_text(grade):
    assert (
        grade("def f(): print(2)", "def f(): print(1)", 'show("f()", lambda got, expected: True)').verdict == "passed"
    )
