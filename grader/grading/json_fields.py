"""Writes a report as the JSON fields of the command line and the API. `docs/interface.md` describes them."""

from typing import Any

from grader.grading.questions.model import QuestionResult
from grader.grading.report import CaseResult, Detail, Report, Table


def of_report(report: Report, language: str) -> dict[str, Any]:
    """Return the fields of a report, with its texts in `language`."""
    message = report.message[language]
    if report.advice:
        message += " " + report.advice[language]
    detail = report.detail or Detail()
    return {
        "verdict": report.verdict,
        "score": report.score,
        "pending": report.pending,
        "line": report.line,
        **_file_of_line(report.file),
        "message": message,
        "error": detail.python or None,
        "notes": [
            {"line": note.line, **_file_of_line(note.file), "message": note.text[language]} for note in report.notes
        ],
        "cases": [_of_case(report, case, language) for case in report.cases],
        "questions": [_of_question(result, language) for result in report.questions],
    }


def _file_of_line(file: str) -> dict[str, str]:
    """Return the field that names a line's file, if the paper has several. `file` is taken by what was graded."""
    return {"line_file": file} if file else {}


def _of_question(result: QuestionResult, language: str) -> dict[str, Any]:
    question = result.question
    fields: dict[str, Any] = {
        "name": question.name,
        "kind": question.kind,
        "points": question.points,
        "score": result.earned,
        "pending": result.is_pending,
        "answer": result.answer,
        "message": result.message[language] if result.message else "",
    }
    if result.right_answer:
        fields["right_answer"] = result.right_answer[language]
    return fields


def _of_case(report: Report, case: CaseResult, language: str) -> dict[str, Any]:
    """Return the fields of one case. The optional ones are left out when they are empty."""
    fields = {"section": report.sections[case.section].title[language], "shown": case.shown, "verdict": case.verdict}
    detail = case.detail or Detail()
    optional: dict[str, Any] = {
        "call": case.call,
        "expected": detail.expected,
        "got": detail.got,
        "printed": detail.printed,
        "error": detail.python,
        "tables": [_of_table(table, language) for table in detail.tables],
    }
    if detail.explanation:
        optional["message"] = detail.explanation.text[language]
        optional["line"] = detail.explanation.line
        optional |= _file_of_line(detail.explanation.file)
    return fields | {name: value for name, value in optional.items() if value}


def _of_table(table: Table, language: str) -> dict[str, Any]:
    return {
        "title": table.title[language],
        "columns": table.columns,
        "rows": [{"cells": row.cells, "mark": row.mark} for row in table.rows],
        "rows_left_out": table.rows_left_out,
    }
