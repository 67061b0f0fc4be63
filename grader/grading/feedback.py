"""Writes the report of a graded program: which failing case leads, and what is said and drawn about each case."""

from dataclasses import replace

from grader.exercise.model import ExerciseError
from grader.grading import diff, explain, omissions, pictures
from grader.grading.answer_key import AnswerKey, KeyEntry, runs_program
from grader.grading.explain.context import Context
from grader.grading.given_values import AlteredValue
from grader.grading.graded import GradedCase, GradedProgram
from grader.grading.printed_text import tidy_output, with_expected_numbers
from grader.grading.report import CaseResult, Cost, Detail, DiffLine, Explanation, Figure, Report, Verdict
from grader.grading.verdicts import prints_as_expected
from grader.i18n import say
from grader.sandbox.protocol import End, Outcome
from grader.sandbox.values import display, printable

# How many characters of a value or a printed text a report keeps: for a shown or leading case, and for the others.
LONG_TEXT = 1500
SHORT_TEXT = 300
MAX_FRAMES = 20


def report(key: AnswerKey, source: str, graded: GradedProgram, *, picture_success: bool = False) -> Report:
    """Return the whole report. With `picture_success`, a program that passes gets the picture of one case too."""
    if key.exercise.is_sql:
        from grader.grading.sql import feedback

        return feedback.report(key, source, graded)
    context = Context(key, source, graded.top_level.defined, graded.clue_search, graded.stopped_lines)
    if not graded.loaded:
        return _report_of_failed_top_level(key, graded, context)

    # The lead is the failing case that feedback shows first. A student who may see no hidden case gets the shown lead.
    lead = _smallest_failure(graded, shown_only=False)
    shown_lead = _smallest_failure(graded, shown_only=True)
    leads = {index for index in (lead, shown_lead) if index is not None}
    results = [_case_result(case, context, is_lead=index in leads) for index, case in enumerate(graded.cases)]

    pictured = _largest_drawn_case(graded) if picture_success and graded.verdict is Verdict.PASSED else leads
    for index, figures in _draw(key, graded, pictured).items():
        results[index] = _with_figures(results[index], figures)
    for index in leads or (_last_case_with_pictures(graded) if picture_success else ()):
        case, result = graded.cases[index], results[index]
        if pictures.has_pictures(case.entry) and result.detail:
            results[index] = replace(result, detail=pictures.with_pictures(result.detail, case, context))

    return Report(
        graded.verdict,
        graded.score(key),
        key.sections,
        tuple(results),
        top_level=_detail_of_top_level(graded, context),
        lead=lead,
        shown_lead=shown_lead,
        notes=omissions.notes(graded, context),
        step_budget=key.limits.steps,
        graded_in_part=graded.fault is not None,
    )


def refusal(key: AnswerKey, verdict: Verdict, explanation: Explanation) -> Report:
    """Return the report of a program that was not run at all. Its first case has `verdict`."""
    results = tuple(
        CaseResult(entry.case.section, entry.case.shown, verdict if index == 0 else Verdict.SKIPPED)
        for index, entry in enumerate(key.entries)
    )
    return Report(verdict, 0, key.sections, results, Detail(explanation), is_sql=key.exercise.is_sql)


def expected_display(entry: KeyEntry, max_length: int = LONG_TEXT) -> str:
    """Return the expected value or exception as a student reads it, in at most `max_length` characters."""
    error = entry.reference.error
    return error.kind if error else display(entry.expected, max_length)


def _report_of_failed_top_level(key: AnswerKey, graded: GradedProgram, context: Context) -> Report:
    detail = _detail_of_outcome(graded.top_level, explain.outcome(graded.top_level, context), LONG_TEXT)
    results = tuple(CaseResult(case.entry.case.section, case.entry.case.shown, case.verdict) for case in graded.cases)
    return Report(graded.verdict, 0, key.sections, results, detail)


def _detail_of_top_level(graded: GradedProgram, context: Context) -> Detail:
    """Return what the top level printed, or else the first fault of a program that was graded in part."""
    if graded.fault:
        return _detail_of_outcome(graded.fault, explain.outcome(graded.fault, context), LONG_TEXT)
    return Detail(printed=graded.top_level.printed)


def _smallest_failure(graded: GradedProgram, *, shown_only: bool) -> int | None:
    """Return the index of the smallest case that fails as the whole program does, to be the example of its verdict."""
    verdict = graded.verdict
    if verdict is Verdict.PASSED or graded.fault:  # A fault in the source needs no example.
        return None
    failing = [
        index
        for index, case in enumerate(graded.cases)
        if case.verdict is verdict and (case.entry.case.shown or not shown_only)
    ]
    return min(failing, key=lambda index: graded.cases[index].entry.input_size, default=None)


def _case_result(case: GradedCase, context: Context, *, is_lead: bool) -> CaseResult:
    declared = case.entry.case
    max_length = LONG_TEXT if is_lead or declared.shown else SHORT_TEXT
    if case.verdict is Verdict.PASSED:
        detail = _success_detail(case, max_length) if declared.shown else None
    elif case.verdict is Verdict.SKIPPED:
        detail = None
    else:
        detail = _failed_case_detail(case, context, max_length, is_lead=is_lead)
    # The call itself comes last in a label, after the values that it is given.
    label = declared.label if len(declared.label) <= 2 * max_length else "…" + declared.label[-max_length:]
    return CaseResult(declared.section, declared.shown, case.verdict, label, detail, _cost(case, context.key))


def _has_value_to_show(case: GradedCase) -> bool:
    """Say whether a case has a value. A whole program has none, nor has a test unless two values differed in it."""
    if case.entry.is_imported_test and (case.verdict is not Verdict.WRONG or case.entry.case.judged):
        return False
    only_draws = bool(case.entry.reference.drawings) and case.entry.reference.value == "null"
    return not ((runs_program(case.entry.case) or only_draws) and case.outcome.value == "null")


def _success_detail(case: GradedCase, max_length: int) -> Detail:
    outcome = case.outcome
    got = ""
    if _has_value_to_show(case):
        got = outcome.error.kind if outcome.error else display(case.got, SHORT_TEXT)
    return Detail(got=got, printed=outcome.printed[:max_length])


def _detail_of_outcome(outcome: Outcome, explanation: Explanation, max_length: int) -> Detail:
    return Detail(
        explanation, omissions.python_message(outcome), outcome.stack[:MAX_FRAMES], printed=outcome.printed[:max_length]
    )


def _failed_case_detail(case: GradedCase, context: Context, max_length: int, *, is_lead: bool) -> Detail:
    outcome = case.outcome
    if case.altered:
        return _altered_value_detail(case.altered, outcome, max_length)
    has_value = _has_value_to_show(case)
    # A judge accepts several values, and after a limit the expected one would not help.
    shows_expected = has_value and not case.entry.case.judged and not outcome.end.is_fatal
    return replace(
        _detail_of_outcome(outcome, _explanation(case, context, is_lead=is_lead), max_length),
        expected=_expected_text(case, max_length) if shows_expected else "",
        got=display(case.got, max_length) if has_value and outcome.end is End.RETURNED else "",
        diff=_diff(case) if is_lead and case.verdict is Verdict.WRONG else (),
    )


def _explanation(case: GradedCase, context: Context, *, is_lead: bool) -> Explanation:
    if case.blames_top_level:
        return explain.outcome(case.outcome, context)
    return explain.case(case, context, is_lead=is_lead)


def _altered_value_detail(altered: AlteredValue, outcome: Outcome, max_length: int) -> Detail:
    """Show a given value that is not left as it should be, in the place of the result, which is right."""
    if altered.should_be_untouched:
        text = say("The call changes `%(name)s`, which it must leave as it was given.", name=altered.name)
    else:
        text = say("The call must change `%(name)s` itself, and does not leave it as expected.", name=altered.name)
    return Detail(
        Explanation("given_altered", text),
        expected=f"{altered.name} = {display(altered.expected, max_length)}",
        got=f"{altered.name} = {display(altered.got, max_length)}",
        printed=outcome.printed[:max_length],
    )


def _expected_text(case: GradedCase, max_length: int) -> str:
    """Show the expected value. With no result to set beside it, a text of several lines reads better as printed."""
    value = case.entry.expected
    if case.outcome.error and isinstance(value, str) and "\n" in value.strip() and len(value) <= max_length:
        return printable(value.strip("\n"))
    return expected_display(case.entry, max_length)


def _cost(case: GradedCase, key: AnswerKey) -> Cost | None:
    """Return the steps that the program and the reference took, if the exercise counts them for this case."""
    size, budget = case.entry.case.size, key.limits.steps
    if size is None or not budget or case.outcome.end not in (End.RETURNED, End.STEPS):
        return None
    believable_steps = max(0, min(case.outcome.steps, budget))
    return Cost(size, believable_steps, case.entry.reference.steps)


def _diff(case: GradedCase) -> tuple[DiffLine, ...]:
    """Return the lines that differ, if what is wrong is a returned text or the printed one."""
    if case.entry.case.judged or case.entry.case.raises:
        return ()
    difference = case.difference
    if difference and isinstance(difference.got, str) and isinstance(difference.expected, str):
        return diff.diff(difference.got, difference.expected)
    if not difference and not prints_as_expected(case.entry, case.outcome):
        expected = case.entry.reference.printed
        printed = with_expected_numbers(case.outcome.printed, expected, within=case.entry.case.within)
        return diff.diff(printed, tidy_output(expected))
    return ()


def _largest_drawn_case(graded: GradedProgram) -> set[int]:
    """Return the index of the largest case that has a drawing, if any has."""
    drawn = [index for index, case in enumerate(graded.cases) if case.entry.case.drawn]
    if not drawn:
        return set()
    return {max(drawn, key=lambda index: len(graded.cases[index].entry.case.given))}


def _last_case_with_pictures(graded: GradedProgram) -> list[int]:
    """Return the index of the last case in which the reference draws, if there is one."""
    return [index for index, case in enumerate(graded.cases) if pictures.has_pictures(case.entry)][-1:]


def _draw(key: AnswerKey, graded: GradedProgram, indexes: set[int]) -> dict[int, tuple[Figure, ...]]:
    """Return the figures of those cases, by index, for the ones that have a drawing and a value to draw."""
    comparisons = {}
    for index in sorted(indexes):
        case = graded.cases[index]
        if case.entry.case.drawn and case.outcome.end is End.RETURNED:
            comparisons[index] = case.comparison
    try:
        figures = key.teacher_code.draw(list(comparisons.values()))
    except ExerciseError:  # A drawing that fails costs the picture, not the verdict.
        return {}
    return dict(zip(comparisons, figures, strict=True))


def _with_figures(result: CaseResult, figures: tuple[Figure, ...]) -> CaseResult:
    """Add figures to a case. Two pictures say more than the line and column at which their texts differ."""
    detail = result.detail or Detail()
    if len(figures) > 1 and detail.explanation and detail.explanation.rule == "text_differs":
        text = say("Your result is not the expected one: compare the two pictures.")
        detail = replace(detail, explanation=Explanation("pictures_differ", text))
    return replace(result, detail=replace(detail, figures=figures))
