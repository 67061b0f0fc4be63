"""A report as the JSON fields of the command line and the API."""

from typing import Any

from grader.grading.report import CaseResult, Detail, Report


def _case_fields(report: Report, case: CaseResult, language: str) -> dict[str, Any]:
    detail = case.detail or Detail()
    fields = {
        "call": case.call,
        "expected": detail.expected,
        "got": detail.got,
        "printed": detail.printed,
        "error": detail.python,
        "message": detail.explanation and detail.explanation.text[language],
        "line": detail.explanation and detail.explanation.line,
    }
    section = report.sections[case.section].title[language]
    return {"section": section, "shown": case.shown, "verdict": case.verdict} | {k: v for k, v in fields.items() if v}


def of_report(report: Report, language: str) -> dict[str, Any]:
    return {
        "verdict": report.verdict,
        "score": report.score,
        "line": report.line,
        "message": " ".join(text[language] for text in (report.message, report.advice) if text),
        "error": (report.detail and report.detail.python) or None,
        "notes": [{"line": note.line, "message": note.text[language]} for note in report.notes],
        "cases": [_case_fields(report, case, language) for case in report.cases],
    }
