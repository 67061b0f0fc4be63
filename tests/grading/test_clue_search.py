"""A wrong program's clues are sought in its own child where possible. That changes no report, and leaks no case."""

import json

import pytest

from grader.grading import feedback, verdicts
from grader.grading.graded import GradedProgram
from grader.sandbox import runner
from grader.sandbox.protocol import Call, End, Limits, Outcome, Program
from tests.grading.mistakes import f
from tests.support import BOTH_SANDBOXES, make_exercise

RETURNS_IN_LOOP = f("total = 0", "for turn in range(2):", "    total += n", "    return total")
FAILS_HIDDEN_ONLY = f("total = 0", "for turn in range(2):", "    total += n", "    return total if n > 99 else 2 * n")


@pytest.fixture
def children_taken(engine, monkeypatch):
    """Lists the children that are taken, once the default exercise's answer key is built."""
    engine.key(make_exercise(), 0)
    taken, child = [], engine.sandbox.child
    monkeypatch.setattr(
        engine.sandbox, "child", lambda *arguments, **named: taken.append(arguments) or child(*arguments, **named)
    )
    return taken


@BOTH_SANDBOXES
@pytest.mark.parametrize(("source", "children"), [(RETURNS_IN_LOOP, 2), (FAILS_HIDDEN_ONLY, 3)])
def test_only_a_program_that_passes_the_shown_cases_takes_a_child_for_its_clues(
    grade, children_taken, source, children
):
    report = grade(source)
    assert (report.detail.explanation.rule, report.line) == ("return_in_loop", 5)
    assert len(children_taken) == children  # One of them tries the program with its `return` moved.


@pytest.mark.parametrize("source", [f("return 3"), f("return [][n]"), f("n = 2 * n")])
def test_a_failure_that_its_first_run_explains_takes_no_second_one(grade, children_taken, source):
    assert grade(source).verdict != "passed"
    assert len(children_taken) == 1


def test_a_right_program_is_not_searched(engine):
    key = engine.key(make_exercise(), 0)
    assert verdicts.grade_cases(key, key.exercise.solution, key.entries, to_explain=True).clue_search is None


def with_search_replaced(body):
    """A program that has taken over its child, and answers the search itself."""
    source = f"import sys\nseen = []\ndef search(source):\n    {body}\n"
    return Program(source + "sys.modules['grader.sandbox.guest.main']._TOOLS['clues'] = search\n", rules=None)


@pytest.mark.not_quick
def test_the_hidden_cases_are_sent_only_once_the_search_is_answered(engine):
    # This reads what waits in the pipe of commands, or sleeps on it until the limit if nothing does.
    program = with_search_replaced("return __import__('os').read(0, 65536).decode()")
    facts = runner.run(engine.sandbox, program, Limits(), [Call("1")], [Call("7351")], needs_clues=lambda _: True)
    assert facts.clue_search is None
    assert [outcome.value for outcome in facts.cases] == ["1", "7351"]


@BOTH_SANDBOXES
def test_a_search_that_meets_a_limit_costs_the_program_nothing(engine):
    program, count = with_search_replaced("raise MemoryError"), Call("seen.append(1) or len(seen)")
    facts = runner.run(engine.sandbox, program, Limits(), [count], [count, count], needs_clues=lambda _: True)
    assert [outcome.value for outcome in facts.cases] == ["1", "2", "3"]


def forged(**fields):
    clue = {"kind": "not_called", "line": 1, "last_line": 1, "name": "sort"} | fields
    return Outcome(End.RETURNED, json.dumps({"not_called": [clue]}))


@pytest.mark.parametrize(
    "search",
    [
        Outcome(End.RAISED),
        Outcome(End.RETURNED, "[1"),
        forged(name="x" * 5000),
        forged(line=10**30),
        forged(line=0),
        forged(kind="x" * 5000),
    ],
)
def test_a_search_that_the_program_upset_is_done_again_in_another_child(engine, search):
    key = engine.key(make_exercise(), 0)
    graded = verdicts.grade_cases(key, RETURNS_IN_LOOP, key.entries)
    upset = GradedProgram(graded.top_level, loaded=True, cases=graded.cases, clue_search=search)
    assert feedback.report(key, RETURNS_IN_LOOP, upset).detail.explanation.rule == "return_in_loop"
