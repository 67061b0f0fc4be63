"""An answer key as its author reads it in the editor: each case and question, with what is expected."""

from dataclasses import dataclass
from decimal import Decimal

from grader.classroom import wording
from grader.grading import pictures
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.feedback import expected_display
from grader.grading.questions import choices, predictions
from grader.grading.questions.keys import QuestionKey
from grader.grading.questions.model import Kind, Question
from grader.grading.report import Figure, Table
from grader.i18n import Text, joined, say

_MAX_LENGTH = 400
# Each picture of a plot or an image takes a child of the sandbox.
_MAX_PICTURED_CASES = 6


@dataclass(frozen=True)
class KeyRow:
    """One case, and what is expected of it."""

    section: Text
    is_shown: bool
    # In SQL, these are the statements that change the data first, if there are any.
    call: str
    expected: str = ""
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    # Whether it has a drawing or an image that is not among `figures`.
    lacks_picture: bool = False


def rows(key: AnswerKey) -> list[KeyRow]:
    if key.exercise.is_sql:
        return _rows_for_sql(key)
    pictured = [entry for entry in key.entries if pictures.has_pictures(entry)][:_MAX_PICTURED_CASES]
    return [_row(key, entry, is_pictured=any(entry is chosen for chosen in pictured)) for entry in key.entries]


def _expected_text(entry: KeyEntry) -> str:
    if entry.ledger:
        return "✓"
    if entry.reference.printed:
        return entry.reference.printed
    only_draws = bool(entry.reference.drawings) and entry.expected is None
    return "" if only_draws else expected_display(entry, _MAX_LENGTH)


def _row(key: AnswerKey, entry: KeyEntry, *, is_pictured: bool) -> KeyRow:
    return KeyRow(
        key.sections[entry.case.section].title,
        entry.case.shown,
        entry.case.label,
        _expected_text(entry),
        figures=pictures.of_reference(key, entry) if is_pictured else (),
        lacks_picture=bool(entry.reference.drawings) and not is_pictured,
    )


def _rows_for_sql(key: AnswerKey) -> list[KeyRow]:
    # A server that has no SQL exercise need not hold these.
    from grader.grading.sql import feedback, tables
    from grader.grading.sql.key import SqlKey

    assert isinstance(key, SqlKey)
    return [
        KeyRow(
            key.sections[entry.case.section].title,
            entry.case.shown,
            feedback.setup_of(entry),
            tables=tables.of_reply(entry.expectation.reply, say("Expected"), entry.names_before),
        )
        for entry in key.sql_entries
    ]


@dataclass(frozen=True)
class QuestionRow:
    """One question, and what earns its points."""

    question: Question
    expected: Text


def question_rows(key: AnswerKey) -> list[QuestionRow]:
    return [QuestionRow(keyed.question, _what_earns_points(keyed)) for keyed in key.teacher_code.questions]


def _what_earns_points(key: QuestionKey) -> Text:
    if key.question.kind is Kind.CHOICE:
        return choices.right_answer(key)
    if key.question.kind in (Kind.VALUE, Kind.OUTPUT):
        return predictions.right_answer(key)
    if key.bench:
        names = joined(f"`{attempt.file}`" for attempt in key.bench.attempts)
        return say("Tests that accept the solution, and refuse %(attempts)s.", attempts=names)
    if key.question.kind is Kind.CHECKPOINT:
        return say("You validate it when the student calls you.")
    if not key.rubric:
        return say("You mark it.")
    items = [joined([item.text, " (", wording.number(Decimal(f"{item.points:.2f}")), ")"], "") for item in key.rubric]
    return say("You mark it, with this rubric: %(items)s", items=joined(items, " · "))
