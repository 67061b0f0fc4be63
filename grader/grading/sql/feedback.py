"""Writes the report of a graded SQL answer."""

from dataclasses import replace

from grader.grading.answer_key import AnswerKey
from grader.grading.explain import limits
from grader.grading.graded import GradedProgram
from grader.grading.report import CaseResult, Detail, Explanation, Report, Verdict
from grader.grading.sql import errors, hints, tables
from grader.grading.sql.key import SqlEntry
from grader.grading.sql.script import Script
from grader.grading.sql.verdicts import SqlCase
from grader.grading.wording import then
from grader.i18n import say

MAX_SETUP = 1500
# A slip in a condition or in a value can explain only wrong rows.
_RULES_WITH_HINT = {"sql_rows", "sql_no_row", "sql_table_rows", "sql_unwanted_change"}


def report(key: AnswerKey, source: str, graded: GradedProgram) -> Report:
    """Return the whole report. Only the shown cases and the leading one have tables, which keeps it small."""
    cases = [case for case in graded.cases if isinstance(case, SqlCase)]
    if fault := _fault_of_whole_answer(source, graded, cases):
        verdicts = [graded.verdict, *[Verdict.SKIPPED] * (len(cases) - 1)]
        not_run = (
            CaseResult(case.entry.case.section, case.entry.case.shown, verdict)
            for case, verdict in zip(cases, verdicts, strict=False)
        )
        return Report(graded.verdict, 0, key.sections, tuple(not_run), fault, is_sql=True)
    failing = [index for index, case in enumerate(cases) if case.verdict is graded.verdict != Verdict.PASSED]
    failing.sort(key=lambda index: cases[index].entry.input_size)
    lead = next(iter(failing), None)
    shown_lead = next((index for index in failing if cases[index].entry.case.shown), None)
    script, solution = Script(source), Script(key.reference_program.source)
    results = tuple(_case_result(script, solution, case, is_lead=index == lead) for index, case in enumerate(cases))
    return Report(
        graded.verdict,
        graded.score(key),
        key.sections,
        results,
        lead=lead,
        shown_lead=shown_lead,
        notes=_notes(cases),
        is_sql=True,
    )


def _fault_of_whole_answer(source: str, graded: GradedProgram, cases: list[SqlCase]) -> Detail | None:
    """Return a fault that no data could mend, and that needs no case as its example."""
    top_level = graded.top_level
    if top_level.error:
        return Detail(limits.forbidden(top_level.error, top_level.line))
    if not graded.loaded:
        return Detail(errors.of_end(top_level.end, source))
    failure = cases[0].reply.failure if cases and cases[0].reply else None
    if not failure or any(case.verdict is not cases[0].verdict for case in cases):
        return None
    if failure.kind == "empty":
        return errors.detail(replace(failure, end=0), Script(source))
    # What a hidden case reports is never shown, since a child could have put that case's data in it.
    if cases[0].entry.case.shown and cases[0].verdict in (Verdict.SYNTAX, Verdict.FORBIDDEN):
        return errors.detail(failure, Script(source))
    return None


def setup_of(entry: SqlEntry) -> str:
    """Return the statements that a case runs first, as they are shown."""
    setup = "\n".join(line.strip() for line in entry.expectation.setup.strip().split("\n"))
    return setup if len(setup) <= MAX_SETUP else setup[:MAX_SETUP] + "…"


def _case_result(script: Script, solution: Script, case: SqlCase, *, is_lead: bool) -> CaseResult:
    entry = case.entry
    assert isinstance(entry, SqlEntry)
    detail = None
    if case.verdict is Verdict.PASSED:
        if entry.case.shown and case.reply:
            detail = Detail(tables=tables.of_reply(case.reply, say("Your result"), entry.names_before))
    elif case.verdict is not Verdict.SKIPPED:
        detail = _failure(entry, script, solution, case, is_in_full=is_lead or entry.case.shown)
    return CaseResult(entry.case.section, entry.case.shown, case.verdict, setup_of(entry), detail)


def _failure(entry: SqlEntry, script: Script, solution: Script, case: SqlCase, *, is_in_full: bool) -> Detail:
    reply = case.reply
    if reply is None:
        return Detail(errors.of_end(case.outcome.end, script.source))
    if reply.failure:
        if not is_in_full and reply.failure.kind == "sqlite":  # Explaining each of many cases would be slow.
            return Detail(Explanation("sql_error", say("SQLite refuses this statement.")), reply.failure.message)
        return errors.detail(reply.failure, script)
    assert case.mismatch
    explanation = case.mismatch.explanation
    if not is_in_full:
        return Detail(explanation)
    may_have_hint = explanation.rule in _RULES_WITH_HINT
    if may_have_hint and (hint := hints.find(script, solution, reply, entry.expectation.reply, entry.names_before)):
        explanation = replace(hint, text=then(explanation.text, hint.text))
    return Detail(explanation, tables=case.mismatch.tables)


def _notes(cases: list[SqlCase]) -> tuple[Explanation, ...]:
    for case in cases:
        entry = case.entry
        is_compared = isinstance(entry, SqlEntry) and entry.case.shown and entry.expectation.reply.result
        if is_compared and case.reply and case.reply.query_count > 1:
            text = say("Your answer has several queries. Only the result of the last one is compared.")
            return (Explanation("sql_several_queries", text),)
    return ()
