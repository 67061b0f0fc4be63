"""Counts, for the live board, the students who have a question wrong or blank."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.grading.computed_once import ComputedOnce
from grader.grading.report import Report, Verdict
from grader.store.people import User
from grader.store.work import Submission


@dataclass(frozen=True)
class MissedQuestion:
    """A question that is marked automatically, and the students whose last submission does not earn all its points."""

    slug: str
    name: str
    students: list[User]


@dataclass(frozen=True)
class Tally:
    # The most missed comes first.
    questions: list[MissedQuestion]
    # These submissions fail only by their answers, so there is nothing to say of their programs.
    ids_with_sound_program: set[int]


@dataclass(frozen=True)
class _Misses:
    """All that is needed of one report."""

    names: tuple[str, ...]
    has_sound_program: bool


# The board is asked for every few seconds, and reading each report again would be most of its work.
_misses_by_digest: ComputedOnce[_Misses] = ComputedOnce(2000)


def _misses_of(stored_report: str) -> _Misses:
    def read() -> _Misses:
        report = Report.from_json(stored_report)
        automatic = [result for result in report.questions if not result.question.kind.is_marked_by_hand]
        names = tuple(result.question.name for result in automatic if result.earned < 1)
        passes_all_cases = all(case.verdict is Verdict.PASSED for case in report.cases)
        return _Misses(names, bool(report.questions) and report.verdict is Verdict.WRONG and passes_all_cases)

    return _misses_by_digest.get(hashlib.sha256(stored_report.encode()).digest(), read)


def tally(db: Session, students: Sequence[User], submission_ids: Collection[int]) -> Tally:
    """Count the missed questions of these failing submissions."""
    students_by_id = {student.id: student for student in students}
    query = select(Submission.id, Submission.user_id, Submission.slug, Submission.report).order_by(Submission.id)
    may_have_questions = Submission.report.contains('"questions"')  # This spares the reports of plain exercises.
    missing: dict[tuple[str, str], list[User]] = defaultdict(list)
    sound_ids = set()
    for row in db.execute(query.where(Submission.id.in_(submission_ids), may_have_questions)):
        misses = _misses_of(row.report)
        for name in misses.names:
            missing[row.slug, name].append(students_by_id[row.user_id])
        if misses.has_sound_program:
            sound_ids.add(row.id)
    questions = [MissedQuestion(slug, name, those) for (slug, name), those in missing.items()]
    return Tally(sorted(questions, key=lambda question: -len(question.students)), sound_ids)
