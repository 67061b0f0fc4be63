"""Writes a report as text for the terminal, with the same feedback as the page."""

import itertools
import re
import textwrap
from collections.abc import Iterator, Sequence

from grader.exercise.problems import Place
from grader.grading import scores
from grader.grading.questions.model import Kind, QuestionResult
from grader.grading.report import Detail, DiffLine, Figure, Report, Table, Verdict
from grader.i18n import Text, say

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # All but the tab and the line break.
_DIFF_SIGNS = {"both": " ", "expected": "-", "got": "+"}
_ROW_SIGNS = {"": " ", "missing": "-", "extra": "+", "differs": "≠"}
_MAX_PRINTED_LINES = 20
_MAX_WIDTH = 100
_COLUMN_GAP = 4


def escape_controls(text: str) -> str:
    """Spell out control characters, so that a student's output sends no command to the teacher's terminal."""
    return _CONTROL_CHARACTER.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def report(file: str, graded: Report, language: str) -> str:
    """Return a heading with the verdict of `file`, and the feedback indented below it."""
    score = scores.in_words(graded.score, has_failure=graded.verdict is not Verdict.PASSED)
    if graded.pending:
        score = say(
            "%(score)s so far, and %(pending)s to be marked", score=score, pending=scores.in_words(graded.pending)
        )
    heading = f"{file}: {graded.verdict.label[language]} ({score[language]})"
    lines = [line[language] if isinstance(line, Text) else line for line in _feedback_lines(graded, language)]
    feedback = textwrap.indent("\n".join(lines), "  ")
    return escape_controls(f"{heading}\n{feedback}").rstrip() + "\n"


def _feedback_lines(graded: Report, language: str) -> Iterator[Text | str]:
    for note in graded.notes:
        yield note.text
    if not graded.program_passed:
        yield from _program_lines(graded, language)
    elif graded.questions:
        yield graded.message
    for result in graded.questions:
        yield from _question_lines(result, language)


def _question_lines(result: QuestionResult, language: str) -> Iterator[str]:
    sign = "✓" if result.earned >= 1 else "✗"
    if result.is_pending or result.question.kind is Kind.CHECKPOINT:
        sign = "…"
    name = result.question.name
    yield f"{sign} {name} — {result.message[language]}" if result.message else f"{sign} {name}"
    if result.right_answer and result.falls_short:
        right_answer = result.right_answer[language]
        expected = say("Expected: %(value)s", value="\n" + right_answer if "\n" in right_answer else right_answer)
        yield textwrap.indent(expected[language], "  ")


def _program_lines(graded: Report, language: str) -> Iterator[Text | str]:
    if graded.line and graded.file:
        yield Place(graded.file, graded.line).problem(graded.message)
    elif graded.line:
        yield say("Line %(line)s: %(message)s", line=graded.line, message=graded.message)
    else:
        yield graded.message
    if graded.advice:
        yield graded.advice
    if graded.lead is not None:
        failing_case = graded.cases[graded.lead]
        if not graded.is_sql:
            yield from (f">>> {line}" for line in failing_case.call.split("\n"))
        elif failing_case.call:
            yield say("After these statements:")
            yield textwrap.indent(failing_case.call, "  ")
    if graded.detail:
        yield from _detail_lines(graded.detail, language)
    for case in graded.cases:
        if case.cost:
            yield say("Size %(size)s: %(steps)s steps; the reference takes %(reference_steps)s.", **vars(case.cost))
    if graded.cases_were_run:
        yield from _section_lines(graded, language)


def _section_lines(graded: Report, language: str) -> Iterator[str]:
    for index, section in enumerate(graded.sections):
        title = section.title[language] or say("Cases")[language]
        if graded.section_passed(index):
            yield f"✓ {title}"
        elif section.hint:
            yield f"✗ {title} — {section.hint[language]}"
        else:
            yield f"✗ {title}"


def _detail_lines(detail: Detail, language: str) -> Iterator[Text | str]:
    """Yield what happened on the failing case: the traceback, how the result differs, and what was printed."""
    for frame in detail.stack:
        place = say("line %(line)s, in %(function)s", line=frame.line, function=frame.function)[language]
        if frame.file:
            place = f"{frame.file}, {place}"
        yield f"{place} (× {frame.repeats})" if frame.repeats > 1 else place
    if detail.python:
        yield detail.python
    for table in detail.tables:
        yield from _table_lines(table, language)
    if detail.figures:
        yield from _side_by_side(detail.figures, language)
    elif detail.diff:
        yield from _diff_lines(detail.diff)
    elif not detail.tables:
        if detail.expected:
            has_several_lines = "\n" in detail.expected
            yield say("Expected: %(value)s", value="\n" + detail.expected if has_several_lines else detail.expected)
        if detail.got:
            yield say("Yours: %(value)s", value=detail.got)
    if detail.printed:
        first_lines = detail.printed.rstrip().split("\n")[:_MAX_PRINTED_LINES]
        yield say("Printed: %(value)s", value="\n".join(first_lines))


def _diff_lines(diff: tuple[DiffLine, ...]) -> Iterator[Text | str]:
    """Yield each line of a diff, with carets below the characters that differ."""
    yield say("- expected, + yours; · is a space and ↵ a line break")
    for line in diff:
        yield f"{_DIFF_SIGNS[line.side]}{line.number:3} {''.join(line.pieces)}"
        carets = ""
        for index, piece in enumerate(line.pieces):
            is_changed = index % 2 == 1
            carets += ("^" if is_changed else " ") * len(piece)
        if "^" in carets:
            yield "     " + carets.rstrip()


def _table_lines(table: Table, language: str) -> Iterator[Text | str]:
    """Yield a table in columns. A marked row has a sign before it, and a word after it."""
    words = {"missing": say("missing"), "extra": say("extra"), "differs": say("differs")}
    rows = [["NULL" if cell is None else cell.replace("\n", "↵") for cell in row.cells] for row in table.rows]
    widths = [max(map(len, column)) for column in itertools.zip_longest(table.columns, *rows, fillvalue="")]

    def aligned(cells: Sequence[str]) -> str:
        return " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=False))

    yield table.title
    yield f"  {aligned(table.columns)}".rstrip()
    yield "  " + "-+-".join("-" * width for width in widths)
    for row, cells in zip(table.rows, rows, strict=True):
        word = f"  ({words[row.mark][language]})" if row.mark else ""
        yield f"{_ROW_SIGNS[row.mark]} {aligned(cells)}{word}".rstrip()
    if table.rows_left_out:
        yield say("More rows: %(count)s", count=table.rows_left_out)
    elif not table.rows:
        yield say("No row")


def _side_by_side(figures: tuple[Figure, ...], language: str) -> Iterator[str]:
    """Yield the figures' text in columns, or one figure after the other if they are too wide for that."""
    columns = [[figure.title[language], *figure.text[language].strip("\n").split("\n")] for figure in figures]
    widths = [max(len(line) for line in column) + _COLUMN_GAP for column in columns]
    if sum(widths) > _MAX_WIDTH:
        for column in columns:
            yield from column
        return
    for row in itertools.zip_longest(*columns, fillvalue=""):
        yield "".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
