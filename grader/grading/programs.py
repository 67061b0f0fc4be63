"""Grades the files of a paper on an answer key's cases. Its answers to questions are graded apart."""

from dataclasses import replace

from grader.exercise.paper import Paper
from grader.grading import feedback, packages, paper_source, replay, verdicts
from grader.grading.advice import Advisor
from grader.grading.answer_key import AnswerKey
from grader.grading.file_lines import FileLines
from grader.grading.report import Detail, Explanation, Report, Verdict
from grader.grading.wording import then


def grade(key: AnswerKey, advisor: Advisor, paper: Paper) -> Report:
    """Return the report on every case."""
    code, notes = paper_source.of_paper(key.exercise, paper, key.reference_program.import_name)
    graded = verdicts.grade_cases(key, code, key.entries, to_explain=True)
    packages.require_not_to_blame(key.sandbox, (case.outcome for case in graded.cases))
    report = feedback.report(key, code, graded)
    if graded.loaded and report.verdict is not Verdict.PASSED:
        report = replace(report, behaviour=graded.behaviour, advice=advisor.advice(key, code, graded))
    return _about_files(report, code, notes, paper_source.missing_files(key.exercise, paper))


def run(key: AnswerKey, paper: Paper, replayed: int | None) -> Report:
    """Return the report on the shown cases, with no score. The one at index `replayed` also gets a replay."""
    code, notes = paper_source.of_paper(key.exercise, paper, key.reference_program.import_name)
    shown_entries = [entry for entry in key.entries if entry.case.shown]
    graded = verdicts.grade_cases(key, code, shown_entries, to_explain=True)
    report = feedback.report(key, code, graded, picture_success=True)
    can_be_replayed = graded.loaded and not key.exercise.is_sql
    if can_be_replayed and replayed is not None and 0 <= replayed < len(shown_entries):
        report = replace(report, replay=replay.record(key, code, shown_entries[replayed], graded.stopped_lines))
    return _about_files(replace(report, score=0), code, notes, paper_source.missing_files(key.exercise, paper))


def _about_files(report: Report, code: str, notes: tuple[Explanation, ...], missing_files: list[str]) -> Report:
    """Return a report on the source `code` as one on the paper's files, with the `notes` on those."""
    report = FileLines(code).in_report(report)
    if missing_files:
        cases = [
            replace(case, detail=_after_missing_file(case.detail, missing_files)) if case.detail else case
            for case in report.cases
        ]
        report = replace(report, cases=tuple(cases), top_level=_after_missing_file(report.top_level, missing_files))
    return replace(report, notes=notes + report.notes) if notes else report


def _after_missing_file(detail: Detail, missing_files: list[str]) -> Detail:
    """Start an explanation by naming a file that was not sent, which is the likeliest cause of any failure."""
    explanation = detail.explanation
    if explanation is None:
        return detail
    file = explanation.file if explanation.file in missing_files else missing_files[0]
    text = then(paper_source.replaced_by_starter(file), explanation.text)
    return replace(detail, explanation=replace(explanation, text=text))
