"""Grades the files of a paper on an answer key's cases. Its answers to questions are graded apart."""

from dataclasses import replace

from grader.exercise.paper import Paper
from grader.grading import feedback, packages, replay, source, verdicts
from grader.grading.advice import Advisor
from grader.grading.answer_key import AnswerKey
from grader.grading.report import Report, Verdict


def grade(key: AnswerKey, advisor: Advisor, paper: Paper) -> Report:
    """Return the report on every case."""
    code, repair_notes = source.repair(paper.main, is_sql=key.exercise.is_sql)
    graded = verdicts.grade_cases(key, code, key.entries, to_explain=True)
    packages.require_not_to_blame(key.sandbox, (case.outcome for case in graded.cases))
    report = feedback.report(key, code, graded)
    if graded.loaded and report.verdict is not Verdict.PASSED:
        report = replace(report, behaviour=graded.behaviour, advice=advisor.advice(key, code, graded))
    return replace(report, notes=repair_notes + report.notes) if repair_notes else report


def run(key: AnswerKey, paper: Paper, replayed: int | None) -> Report:
    """Return the report on the shown cases, with no score. The one at index `replayed` also gets a replay."""
    code, repair_notes = source.repair(paper.main, is_sql=key.exercise.is_sql)
    shown_entries = [entry for entry in key.entries if entry.case.shown]
    graded = verdicts.grade_cases(key, code, shown_entries, to_explain=True)
    report = feedback.report(key, code, graded, picture_success=True)
    can_be_replayed = graded.loaded and not key.exercise.is_sql
    if can_be_replayed and replayed is not None and 0 <= replayed < len(shown_entries):
        report = replace(report, replay=replay.record(key, code, shown_entries[replayed], graded.stopped_lines))
    return replace(report, score=0, notes=repair_notes + report.notes)
