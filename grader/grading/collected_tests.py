"""Turns each file of pytest or unittest tests into cases, by having pytest collect it beside the reference."""

import re
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from grader.exercise.problems import Place
from grader.grading.reference_faults import reference_fails
from grader.grading.teacher_code import Case, Plan, TeacherCode, cause
from grader.i18n import say
from grader.sandbox import runner, runtimes
from grader.sandbox.protocol import Call, End, Limits, Outcome, Program

_TEST_TOOLS = re.compile(r"\b(pytest|unittest|mock)\b")
_DEFINITION = re.compile(r"^(def|class)\s", re.MULTILINE)


@dataclass(frozen=True)
class _Test:
    """A test function that pytest found. These are fields of its `Case`."""

    code: str
    label: str
    names: tuple[str, ...]


_TESTS = TypeAdapter(tuple[_Test, ...])


def modules_of(case: Case) -> list[str]:
    """Return the names of the exercise's modules from which a case's tests start."""
    return [case.file, "conftest"] if case.test == "unit" else [case.file]


def collect(teacher: TeacherCode, plan: Plan, reference: Program, limits: Limits) -> tuple[Plan, Program]:
    """Return the plan with a case for each test function, and the reference as those tests need it loaded."""
    if _needs_test_tools(teacher, plan):
        runtime = runtimes.lightest_with(reference.runtime.packages | {"pytest"}, teacher.sandbox.runtimes)
        reference = replace(reference, runtime=runtime)
    files = [case for case in plan.cases if case.test == "unit"]
    if not files:
        return plan, reference
    calls = [_collecting_call(teacher, case, plan.module) for case in files]
    facts = runner.run(teacher.sandbox, reference, limits, calls)
    if len(files) == len(plan.cases) and _is_whole_program(reference, facts.top_level):
        reference = replace(reference, runs_top_level=False)
        facts = runner.run(teacher.sandbox, reference, limits, calls)
    if facts.top_level.end is not End.RETURNED:  # Building the key will say what is wrong with the reference.
        return plan, reference
    tests_of_file = {case.number: _tests(case, outcome) for case, outcome in zip(files, facts.cases, strict=True)}
    cases = []
    for case in plan.cases:
        if case.test == "unit":
            cases += [replace(case, **vars(test)) for test in tests_of_file[case.number]]
        else:
            cases.append(case)
    return replace(plan, cases=tuple(cases)), reference


def _needs_test_tools(teacher: TeacherCode, plan: Plan) -> bool:
    """Say whether a case may import pytest, unittest or mock, itself or through the exercise's code."""
    if plan.module:
        return True
    exercise = teacher.exercise
    helpers = exercise.helpers_of([*exercise.settings.modules, *(case.file for case in plan.cases)])
    sources = [exercise.preamble, *helpers.values(), *(case.code for case in plan.cases)]
    return any(_TEST_TOOLS.search(source) for source in sources)


def _collecting_call(teacher: TeacherCode, case: Case, module: str) -> Call:
    sources = teacher.exercise.helpers_of(modules_of(case))
    return Call(module, seed=case.seed, test="collect", file=case.file, modules=tuple(sources.items()))


def _is_whole_program(reference: Program, top_level: Outcome) -> bool:
    """Say whether the reference does its work when it is imported, so that only its tests should run it."""
    only_prints = bool(top_level.printed) and not _DEFINITION.search(reference.source)
    return only_prints or top_level.end is End.RAISED or bool(top_level.skipped)


def _tests(case: Case, outcome: Outcome) -> tuple[_Test, ...]:
    """Read the tests that were found in the file that `case` stands for."""
    if outcome.end is not End.RETURNED:
        raise reference_fails(case, cause(outcome))
    try:
        tests = _TESTS.validate_json(outcome.value)
    except ValidationError as error:
        raise reference_fails(case, cause(Outcome(End.CRASHED))) from error
    if not tests:
        raise Place(case.file + ".py").error(
            say("pytest finds no test in this file. A test's name must start with `test`.")
        )
    return tests
