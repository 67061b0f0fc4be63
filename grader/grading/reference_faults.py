"""Refuses an exercise whose cases or reference cannot make an answer key, and tells its author why and where."""

from grader.exercise.model import Exercise
from grader.exercise.problems import ExerciseError, Place
from grader.grading.causes import cause, place_of
from grader.grading.teacher_code import CASES_FILE, Case, Plan
from grader.i18n import Text, say
from grader.sandbox.protocol import End, Outcome

MAX_CASES = 500


def require_cases(plan: Plan) -> None:
    """Require cases in each section, and something to earn."""
    if len(plan.cases) > MAX_CASES or not (plan.cases or plan.questions):
        place = plan.cases[MAX_CASES].place if plan.cases else Place(CASES_FILE, 1)
        raise place.error(say("There must be from 1 to %(most)s cases, declared by `show` or `hide`.", most=MAX_CASES))
    for index, section in enumerate(plan.sections):
        if all(case.section != index for case in plan.cases):
            raise plan.section_places[index].error(say("The section “%(title)s” has no case.", title=section.title))
    if any(section.points for section in plan.sections) or any(question.points for question in plan.questions):
        return
    if plan.questions:
        raise plan.questions[0].place.error(say("No section and no question is worth any point."))
    raise plan.section_places[0].error(say("No section is worth any point."))


def require_loaded(exercise: Exercise, top_level: Outcome) -> None:
    """Require that the reference's top level ran."""
    if top_level.end is not End.RETURNED:
        raise place_of(top_level, Place(exercise.solution_file, top_level.line)).error(cause(top_level))


def require_answer(case: Case, outcome: Outcome) -> None:
    """Require that the reference ended as the case expects, with something that can be compared."""
    if case.raises and outcome.end is End.RETURNED:
        raise reference_fails(case, say("It raises nothing, and the case has `.raises()`."))
    if outcome.end is not (End.RAISED if case.raises else End.RETURNED):
        raise _failure(case, outcome)
    if case.raises and not outcome.stack:  # No line of the reference raised it, so the case's own code has a slip.
        raise _failure(case, outcome)
    if outcome.ended_at_input and not outcome.printed and outcome.value == "null" and not case.judged:
        advice = say("`input()` has no line left to read. A case gives its lines with `.stdin(…)`.")
        raise reference_fails(case, advice, Place("solution.py", outcome.ended_at_input))
    if '{"opaque":' in outcome.value and not case.judged and not case.test:
        advice = say("Its value is not data that can be compared. Have the case turn it into a list or a number.")
        raise reference_fails(case, advice)


def reference_fails(case: Case, why: Text | str, place: Place | None = None) -> ExerciseError:
    """Return the error for a case that the reference does not pass. It blames `place`, or else the case's line."""
    place = place or case.place
    if place == case.place or case.test:  # The line that declares a whole file of tests says nothing of one.
        return place.error(say("The reference fails on `%(call)s`. %(cause)s", call=case.call, cause=why))
    return place.error(
        say("The reference fails on `%(call)s` (%(case)s). %(cause)s", call=case.call, case=case.place.name, cause=why)
    )


def assertion_fails(case: Case, site: str, why: Text | str) -> ExerciseError:
    """Return the error for an imported assertion that the reference fails. `site` is as in `tests.py:12:4`."""
    if not site:
        return reference_fails(case, why)
    file, line, *_column = site.split(":")
    return reference_fails(case, why, Place(file, int(line)))


def _failure(case: Case, outcome: Outcome) -> ExerciseError:
    place = place_of(outcome, case.place)
    if place == case.place and outcome.error and not case.test:
        return place.error(say("The case `%(call)s` cannot run. %(cause)s", call=case.call, cause=cause(outcome)))
    return reference_fails(case, cause(outcome), place)
