"""Builds the report of a marking: which case leads, and what is said and drawn about each."""

from dataclasses import replace

from grader.exercise.model import ExerciseError
from grader.grading import diff, explain
from grader.grading.answer_key import AnswerKey, KeyEntry, runs_program
from grader.grading.compare import difference, tidy_output
from grader.grading.explain.context import Context
from grader.grading.report import CaseResult, Cost, Detail, DiffLine, Explanation, Figure, Report, Verdict
from grader.grading.verdicts import GradedCase, GradedProgram, prints_as_expected
from grader.i18n import say
from grader.sandbox.protocol import End, Outcome
from grader.sandbox.values import display, printable

MAX_SHOWN = 1500
MAX_HIDDEN = 300


def report(key: AnswerKey, source: str, marking: GradedProgram, *, picture_success: bool = False) -> Report:
    context = Context(key, source, marking.top_level.defined)
    top_level = Detail(printed=marking.top_level.printed)
    notes: tuple[Explanation, ...] = ()
    if not marking.started:
        top_level = _failure(marking.top_level, explain.outcome(marking.top_level, context), MAX_SHOWN)
        cases = [CaseResult(c.entry.case.section, c.entry.case.shown, c.verdict) for c in marking.cases]
        return Report(marking.verdict, 0, key.sections, tuple(cases), top_level)
    if marking.top_level.error and not any(runs_program(each.case) for each in key.entries):
        notes = (_top_level_warning(marking.top_level),)
    lead, shown_lead = (_smallest(marking, shown_only=shown_only) for shown_only in (False, True))
    leads = {index for index in (lead, shown_lead) if index is not None}
    cases = [_result(case, context, leads=index in leads) for index, case in enumerate(marking.cases)]
    if picture_success and not leads:
        drawn = [index for index, case in enumerate(marking.cases) if case.entry.case.drawn]
        leads = set(sorted(drawn, key=lambda index: -len(marking.cases[index].entry.case.given))[:1])
    for index, figures in _draw(key, {index: marking.cases[index] for index in leads}).items():
        cases[index] = replace(cases[index], detail=_pictured(cases[index].detail or Detail(), figures))
    return Report(
        marking.verdict,
        marking.score(key),
        key.sections,
        tuple(cases),
        top_level,
        lead,
        shown_lead,
        notes,
        step_budget=key.limits.steps,
    )


def _pictured(detail: Detail, figures: tuple[Figure, ...]) -> Detail:
    if len(figures) > 1 and detail.explanation and detail.explanation.rule == "text_differs":
        text = say("Your result is not the expected one: compare the two pictures.")
        detail = replace(detail, explanation=Explanation("pictures_differ", text))
    return replace(detail, figures=figures)


def _top_level_warning(outcome: Outcome) -> Explanation:
    text = say(
        "Line %(line)s, outside any function, stopped with `%(error)s`. The cases ran all the same.",
        line=outcome.line or "?",
        error=_python_message(outcome),
    )
    return Explanation("top_level_stopped", text, outcome.line)


def _smallest(marking: GradedProgram, *, shown_only: bool) -> int | None:
    """Among the cases that have the submission's verdict, so that the headline and the example agree."""
    verdict = marking.verdict
    failing = [
        index
        for index, case in enumerate(marking.cases)
        if case.verdict is verdict is not Verdict.PASSED and (case.entry.case.shown or not shown_only)
    ]
    return min(failing, key=lambda index: marking.cases[index].entry.weight, default=None)


def _python_message(outcome: Outcome) -> str:
    if outcome.error is None or outcome.end is End.FORBIDDEN:
        return ""
    return ": ".join(filter(None, (outcome.error.kind, outcome.error.message)))[:600]


def _failure(outcome: Outcome, explanation: Explanation, room: int) -> Detail:
    return Detail(explanation, _python_message(outcome), outcome.stack[:20], printed=outcome.printed[:room])


def expected_display(entry: KeyEntry, room: int = MAX_SHOWN) -> str:
    error = entry.reference.error
    return error.kind if error else display(entry.expected, room)


def _expected(case: GradedCase, room: int) -> str:
    """With no result to set beside it, a text of several lines reads better as it would be printed."""
    value = case.entry.expected
    if case.outcome.error and isinstance(value, str) and "\n" in value.strip() and len(value) <= room:
        return printable(value.strip("\n"))
    return expected_display(case.entry, room)


def _result(case: GradedCase, context: Context, *, leads: bool) -> CaseResult:
    entry, outcome = case.entry, case.outcome
    is_as_reference = (outcome.value, outcome.printed) == (entry.reference.value, entry.reference.printed)
    if case.verdict is Verdict.PASSED and is_as_reference and entry.case.size is None and not outcome.error:
        if not entry.passing:
            entry.passing.append(_described(case, context, leads=False))
        return entry.passing[0]
    return _described(case, context, leads=leads)


def _described(case: GradedCase, context: Context, *, leads: bool) -> CaseResult:
    entry, outcome = case.entry, case.outcome
    room = MAX_SHOWN if leads or entry.case.shown else MAX_HIDDEN
    has_sides = case.verdict is Verdict.WRONG and not entry.case.judged
    is_bare = (entry.ledger is not None and not has_sides) or (runs_program(entry.case) and outcome.value == "null")
    detail = None
    if case.verdict not in (Verdict.PASSED, Verdict.SKIPPED):
        detail = replace(
            _failure(outcome, explain.case(case, context), room),
            expected="" if entry.case.judged or outcome.end.is_fatal or is_bare else _expected(case, room),
            got=display(case.got, room) if outcome.end is End.RETURNED and not is_bare else "",
            diff=_diff(case) if leads and case.verdict is Verdict.WRONG else (),
        )
    elif case.verdict is Verdict.PASSED and entry.case.shown:
        got = outcome.error.kind if outcome.error else display(case.got, MAX_HIDDEN)
        detail = Detail(got="" if is_bare else got, printed=outcome.printed[:room])
    cost = None
    if entry.case.size is not None and context.key.limits.steps and outcome.end in (End.RETURNED, End.STEPS):
        cost = Cost(entry.case.size, max(0, min(outcome.steps, context.key.limits.steps)), entry.reference.steps)
    label = entry.case.label if len(entry.case.label) <= 2 * room else "…" + entry.case.label[-room:]
    return CaseResult(entry.case.section, entry.case.shown, case.verdict, label, detail, cost)


def _diff(case: GradedCase) -> tuple[DiffLine, ...]:
    if case.entry.case.judged or case.entry.case.raises:
        return ()
    found = difference(case.got, case.entry.expected)
    if found and isinstance(found.got, str) and isinstance(found.expected, str):
        return diff.diff(found.got, found.expected)
    if not found and not prints_as_expected(case.entry, case.outcome):
        return diff.diff(tidy_output(case.outcome.printed), tidy_output(case.entry.reference.printed))
    return ()


def _draw(key: AnswerKey, cases: dict[int, GradedCase]) -> dict[int, tuple[Figure, ...]]:
    drawn = {i: c for i, c in cases.items() if c.entry.case.drawn and c.outcome.end is End.RETURNED}
    try:
        figures = key.teacher.draw([(c.entry.case, c.outcome.value, c.entry.reference.value) for c in drawn.values()])
    except ExerciseError:  # A drawing that fails costs the picture, not the verdict.
        return {}
    return dict(zip(drawn, figures, strict=True))
