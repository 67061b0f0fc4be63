"""Writes a report as the JSON fields of the command line and the API. `docs/interface.md` describes them."""

from typing import Any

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
        "line": report.line,
        "message": message,
        "error": detail.python or None,
        "notes": [{"line": note.line, "message": note.text[language]} for note in report.notes],
        "cases": [_of_case(report, case, language) for case in report.cases],
    }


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
    return fields | {name: value for name, value in optional.items() if value}


def _of_table(table: Table, language: str) -> dict[str, Any]:
    return {
        "title": table.title[language],
        "columns": table.columns,
        "rows": [{"cells": row.cells, "mark": row.mark} for row in table.rows],
        "rows_left_out": table.rows_left_out,
    }
