import json

import pytest

from grader.authoring import mutants
from grader.authoring.generation.killing.cases_file import CasesFile, NewCase
from grader.authoring.generation.killing.families import with_cases_source
from grader.authoring.generation.killing.search import search
from grader.cli import check
from tests.support import make_exercise, write_exercise

ADULT = "def f(age):\n    return age >= 18\n"


def searched(checks, exercise, *changed_lines, **options):
    """Searches for the mutants that have these lines, which spares a trial of all the others."""
    by_line = {mutant.change[1]: mutant for mutant in mutants.mutants(exercise.solution)}
    return search(checks, exercise, [mutants.Survivor(by_line[line], (0, 7)) for line in changed_lines], **options)


def lines(offers):
    return [case.new_case.line for case in offers.cases]


@pytest.mark.not_quick
def test_one_case_is_offered_for_two_mutants_in_the_section_of_their_function(checks):
    cases = 'def part(title):\n    section(title)\npart("F")\nshow("f(5)").strict()\npart("G")\nshow("g(n)", n=1)\n'
    exercise = make_exercise(ADULT + "def g(n):\n    return n\n", cases)
    offers = searched(checks, exercise, "return age > 18", "return age >= 19")
    [case] = offers.cases
    assert (case.call, case.result.en, case.section.en) == ("f(18)", "True", "F")
    assert [mutant.result.en for mutant in case.killed] == ["False", "False"]
    source = offers.source_with(case, exercise)
    assert 'hide("f(age)", age=18).strict()\npart("G")' in source
    assert offers.source_with(case, with_cases_source(exercise, source.replace('"F"', '"H"'))) is None


@pytest.mark.not_quick
def test_a_difference_that_the_judge_accepts_kills_nothing(checks):
    solution = "def f(t):\n    return max(range(len(t)), key=lambda i: (t[i], -i)) if len(t) < 9 else 0\n"
    cases = 'def best(got, expected, t):\n    return t[got] == t[expected]\nshow("f(t)", best, t=[3, 8, 1])\n'
    [last_of_equals] = [mutant.change[1] for mutant in mutants.mutants(solution) if "(t[i], i)" in mutant.source]
    longer = solution.split("\n")[1].strip().replace("<", "<=")
    offers = searched(checks, make_exercise(solution, cases), last_of_equals, longer)
    [line] = lines(offers)
    assert line.startswith('hide("f(t)", best, t=[') and line.count(",") == 2 + 8
    [unkilled] = offers.unkilled
    assert unkilled.change[1] == last_of_equals
    assert "No case was found" in offers.why_unkilled.en
    assert mutants._EQUIVALENT.match(unkilled.equivalent_line.fr).groups()[:2] == unkilled.change


@pytest.mark.not_quick
def test_a_whole_program_gets_typed_lines(checks):
    solution = "total = 0\nfor _ in range(int(input())):\n    total += int(input())\nprint(total > 50)\n"
    exercise = make_exercise(solution, 'show("run_program()").stdin("2\\n4\\n7\\n")')
    offers = searched(checks, exercise, "print(total >= 50)")
    assert lines(offers) == ['hide("run_program()").stdin("1\\n50\\n")']


@pytest.mark.long
@pytest.mark.parametrize("on_18", ["1 / 0", "random.random()", "hash('a')"])
def test_an_input_on_which_the_reference_fails_or_varies_is_not_offered(checks, on_18):
    solution = f"import random\ndef f(age):\n    if age == 18:\n        return {on_18}\n    return 0\n"
    offers = searched(checks, make_exercise(solution, 'show("f(5)")'), "if False:")
    assert (offers.cases, len(offers.unkilled)) == ((), 1)


def test_what_is_not_searched_says_why(checks):
    imported = make_exercise(ADULT, 'show_tests("tests.py")', tests_py="assert f(30)\n")
    assert "imported tests" in searched(checks, imported, "return age > 18").why_unkilled.en


@pytest.mark.long
def test_a_search_stops_at_its_time_limit(checks):
    offers = searched(checks, make_exercise(ADULT, 'show("f(5)")'), "return age > 18", seconds=0)
    assert "Inputs tried: 0. The search stopped at its time limit." in offers.why_unkilled.en


@pytest.mark.parametrize(
    ("first_line", "expected_start"),
    [
        ("from grader.cases import show", "from grader.cases import hide, show\nshow('a')\n"),
        ("from grader.cases import *", "from grader.cases import *\nshow('a')\n"),
        (
            "from grader.cases import (show)",
            "from grader.cases import (show)\nshow('a')\nfrom grader.cases import hide\n",
        ),
    ],
)
def test_hide_is_imported_once_if_it_is_needed(first_line, expected_start):
    source = f"{first_line}\nshow('a')"
    for place, line in enumerate(["hide('b')", "hide('c')"]):
        source = CasesFile(source).with_cases([NewCase(line, place)])
    assert source == expected_start + "hide('b')\nhide('c')\n"


@pytest.mark.long
def test_the_command_prints_the_case_and_leaves_its_json_alone(tmp_path, capsys):
    write_exercise(tmp_path / "a", "def f(a, b):\n    return a < b\n", 'show("f(1, 5)")\nshow("f(5, 1)")')
    options = {"mutants": True, "language": "en", "sandbox": "auto"}
    assert check.check_paths((str(tmp_path),), as_json=False, **options) == 1
    assert 'after line 3 of cases.py:\n      hide("f(a, b)", a=0, b=0)' in capsys.readouterr().out
    assert check.check_paths((str(tmp_path),), as_json=True, **options) == 1
    result = json.loads(capsys.readouterr().out)
    assert len(result["problems"]) == len(result["details"]) == result["mutants"]["survived"] == 1
