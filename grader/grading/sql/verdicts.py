"""Runs an SQL answer in the sandbox, then decides each case here, outside the student's process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.graded import VERDICT_OF_END, GradedCase, GradedProgram
from grader.grading.report import Verdict
from grader.grading.sql import changes, errors, replies, results, rows, rules, tables
from grader.grading.sql.key import SqlEntry, SqlKey
from grader.grading.sql.replies import Reply, Tie
from grader.grading.sql.results import Mismatch
from grader.sandbox import runner
from grader.sandbox.guest.sql.limits import MAX_ENDLESS_CASES
from grader.sandbox.protocol import End, Outcome


@dataclass(frozen=True)
class SqlCase(GradedCase):
    """`reply` is None if the child gave none. The outcome's value is only what `GradedProgram.behaviour` digests."""

    reply: Reply | None = None
    mismatch: Mismatch | None = None


def grade_cases(key: AnswerKey, source: str, entries: Sequence[KeyEntry]) -> GradedProgram:
    """Run `source` on some or all of the entries of `key`, and decide the verdict of each."""
    assert isinstance(key, SqlKey)
    if breach := rules.breach(key.exercise, source):
        return _never_run(entries, breach)
    shown_calls = [entry.call for entry in entries if entry.case.shown]
    hidden_calls = [entry.call for entry in entries if not entry.case.shown]
    facts = runner.run(key.sandbox, key.program(source), key.limits, shown_calls, hidden_calls, pace=key.pace)
    if facts.top_level.end is not End.RETURNED:
        return _never_run(entries, _bare(facts.top_level))
    cases = []
    endless_cases = 0
    for entry, outcome in zip(entries, facts.cases, strict=True):
        assert isinstance(entry, SqlEntry)
        case = _decide(entry, outcome if endless_cases < MAX_ENDLESS_CASES else Outcome(End.SKIPPED))
        endless_cases += case.verdict is Verdict.TIMEOUT
        cases.append(case)
    return GradedProgram(Outcome(End.RETURNED), loaded=True, cases=tuple(cases))


def _bare(outcome: Outcome) -> Outcome:
    """Keep only how a command ended. Our guest raises nothing, so any other end than a limit is a crash."""
    is_believable = outcome.end.is_fatal or outcome.end is End.SKIPPED
    return Outcome(outcome.end if is_believable else End.CRASHED)


def _never_run(entries: Sequence[KeyEntry], outcome: Outcome) -> GradedProgram:
    cases = tuple(
        SqlCase(entry, outcome, VERDICT_OF_END[outcome.end] if index == 0 else Verdict.SKIPPED)
        for index, entry in enumerate(entries)
    )
    return GradedProgram(outcome, loaded=False, cases=cases)


def _decide(entry: SqlEntry, outcome: Outcome) -> SqlCase:
    if outcome.end is not End.RETURNED:
        return SqlCase(entry, _bare(outcome), VERDICT_OF_END[_bare(outcome).end])
    try:
        reply = replies.read(replies.REPLY, outcome).with_definitions(entry.tables_before)
    except ValueError:
        return SqlCase(entry, Outcome(End.CRASHED), Verdict.ERROR)
    if reply.failure:
        summary = Outcome(End.RETURNED, f"{reply.failure.kind} {reply.failure.message.lower()}")
        return SqlCase(entry, summary, errors.verdict(reply.failure), reply=reply)
    if mismatch := _mismatch(entry, reply):
        summary = Outcome(End.RETURNED, _summary(reply, mismatch))
        return SqlCase(entry, summary, Verdict.WRONG, reply=reply, mismatch=mismatch)
    return SqlCase(entry, Outcome(End.RETURNED), Verdict.PASSED, reply=reply)


def _mismatch(entry: SqlEntry, reply: Reply) -> Mismatch | None:
    """Compare the tables if either side changed one, and the last result if the reference has one."""
    expected, within = entry.expectation.reply, entry.case.within
    if reply.changes != expected.changes and (found := changes.mismatch(reply, expected, entry.tables_before, within)):
        return found
    if expected.result is None or (reply.result and _is_identical(reply.result, expected.result)):
        return None
    ties: Sequence[Tie] = entry.ties
    if entry.case.any_order and ties:
        right_rows = rows.nearest_right_rows(reply.result.rows if reply.result else (), ties, within)
        return results.mismatch(reply.result, replace(expected.result, rows=tuple(right_rows)), (), within)
    return results.mismatch(reply.result, expected.result, ties, within)


def _is_identical(got: replies.Rows, expected: replies.Rows) -> bool:
    return len(got.columns) == len(expected.columns) and got.rows == expected.rows


def _summary(reply: Reply, mismatch: Mismatch) -> str:
    """Return a text that is the same for two answers which differ only by names, rounding errors or a free order."""

    def written(some_rows: Sequence[replies.Row]) -> list[str]:
        return [ascii([tables.cell_text(cell) if type(cell) is float else cell for cell in row]) for row in some_rows]

    result = written(reply.result.rows) if reply.result else []
    if mismatch.explanation.rule != "sql_order":
        result.sort()
    changed = sorted(
        (change.name.lower(), sorted(written(change.added)), sorted(written(change.removed)))
        for change in reply.changes
    )
    definition_fault = mismatch.explanation.text.en if mismatch.explanation.rule == "sql_definition" else ""
    return ascii((result, changed, definition_fault))
