"""Refuses an exercise whose cases or reference cannot make an answer key, and tells its author why."""

from grader.exercise.model import ExerciseError
from grader.grading.teacher_code import Case, Plan, cause
from grader.i18n import Text, say
from grader.sandbox.protocol import End, Outcome

MAX_CASES = 500


def require_cases(plan: Plan) -> None:
    if not 0 < len(plan.cases) <= MAX_CASES:
        raise ExerciseError(say("cases.py must declare from 1 to %(most)s cases.", most=MAX_CASES))
    for index, section in enumerate(plan.sections):
        if all(case.section != index for case in plan.cases):
            raise ExerciseError(say("The section “%(title)s” has no case.", title=section.title))
    if not any(section.points for section in plan.sections):
        raise ExerciseError(say("No section is worth any point."))


def require_loaded(top_level: Outcome, cases: list[Case]) -> None:
    """Require that the reference's top level ran. A whole program may stop at `input()`, which only its cases feed."""
    stopped_at_input = top_level.error is not None and top_level.error.kind == "EOFError"
    is_whole_program = any("run_program" in case.names for case in cases)
    if top_level.end is not End.RETURNED and not (stopped_at_input and is_whole_program):
        raise ExerciseError(say("The preamble or the reference fails: %(cause)s", cause=cause(top_level)))


def require_answer(case: Case, outcome: Outcome) -> None:
    """Require that the reference ended as the case expects, with something that can be compared."""
    if case.raises and outcome.end is End.RETURNED:
        raise reference_fails(case, say("the case expects an exception"))
    if outcome.end is not (End.RAISED if case.raises else End.RETURNED):
        raise reference_fails(case, cause(outcome))
    if case.raises and not outcome.stack:  # No line of the reference raised it, so the case's own code has a slip.
        raise reference_fails(case, cause(outcome))
    if '{"opaque":' in outcome.value and not case.judged and not case.test:
        text = say("its value is not data that can be compared; turn it into a list or a number")
        raise reference_fails(case, text)


def reference_fails(case: Case, why: Text | str) -> ExerciseError:
    return ExerciseError(say("The reference fails on `%(call)s`: %(cause)s", call=case.label[-200:], cause=why))
