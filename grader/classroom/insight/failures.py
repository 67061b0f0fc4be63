"""Groups the submissions that fail in the same way, for the live board."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.grading.computed_once import ComputedOnce
from grader.grading.report import Report, Verdict
from grader.store.people import User
from grader.store.work import Submission


@dataclass(frozen=True)
class Group:
    """Students whose last submission to an exercise fails in the same way."""

    students: list[User]
    example: Submission
    report: Report


@dataclass(frozen=True)
class _Failure:
    """All that is needed of a report to put it in a group."""

    # A digest that is equal for reports that may fail in the same way.
    signature: bytes
    # If only hidden cases fail, these are their indexes. The signature cannot name them, since they vary by student.
    hidden_cases: frozenset[int]
    # The length of the call that fails. A group's example is its member with the shortest.
    call_length: int

    def is_like(self, other: "_Failure") -> bool:
        """Say whether most of the hidden cases that one of two reports fails are failed by both."""
        either = self.hidden_cases | other.hidden_cases
        return not either or 2 * len(self.hidden_cases & other.hidden_cases) > len(either)


@dataclass(frozen=True)
class _Member:
    submission_id: int
    user_id: int
    failure: _Failure


# The board is asked for every few seconds, and reading each report again would be most of its work.
_failures_by_digest: ComputedOnce[_Failure] = ComputedOnce(2000)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _signature(report: Report) -> Hashable:
    """Describe a failure by a shown case where one fails, since hidden ones differ from one variant to another."""
    if report.advice:
        return report.advice
    index = report.lead if report.shown_lead is None else report.shown_lead
    case = None if index is None else report.cases[index]
    detail = (case and case.detail) or report.top_level
    said = detail.explanation.rule if detail.explanation else ""
    if report.questions and report.program_passed:
        return report.verdict, tuple(result.question.name for result in report.questions if result.falls_short)
    if not case or report.verdict is not Verdict.WRONG:
        return report.verdict, said
    if not detail.expected and detail.explanation:  # These are a judge's words, whose figures may be random.
        said = re.sub(r"[\d,.]+", "", detail.explanation.text.en)
    if not case.shown:
        return said, tuple(report.section_passed(section) for section in range(len(report.sections)))
    return said, case.call, detail.expected and detail.got


def _failing_hidden_cases(report: Report) -> frozenset[int]:
    if report.advice or report.shown_lead is not None:
        return frozenset()
    passing = (Verdict.PASSED, Verdict.SKIPPED)
    return frozenset(index for index, case in enumerate(report.cases) if case.verdict not in passing)


def _failure_of(stored_report: str) -> _Failure:
    """Sum up a report. One that a regrade has changed has another digest, and is read again."""

    def read() -> _Failure:
        report = Report.from_json(stored_report)
        call = "" if report.lead is None else report.cases[report.lead].call
        return _Failure(_digest(ascii(_signature(report))), _failing_hidden_cases(report), len(call))

    return _failures_by_digest.get(_digest(stored_report), read)


def _clusters(db: Session, submission_ids: Collection[int]) -> list[list[_Member]]:
    query = select(Submission.id, Submission.user_id, Submission.slug, Submission.report).order_by(Submission.id)
    by_signature: dict[tuple[str, bytes], list[list[_Member]]] = defaultdict(list)
    for submission_id, user_id, slug, report in db.execute(query.where(Submission.id.in_(submission_ids))):
        member = _Member(submission_id, user_id, _failure_of(report or ""))
        clusters = by_signature[slug, member.failure.signature]
        cluster = next((cluster for cluster in clusters if cluster[0].failure.is_like(member.failure)), None)
        if cluster:
            cluster.append(member)
        else:
            clusters.append([member])
    return [cluster for clusters in by_signature.values() for cluster in clusters]


def groups(db: Session, students: Sequence[User], submission_ids: Collection[int]) -> list[Group]:
    """Group these failing submissions, the largest group first."""
    students_by_id = {student.id: student for student in students}
    clusters = {
        min(cluster, key=lambda member: member.failure.call_length).submission_id: cluster
        for cluster in _clusters(db, submission_ids)
    }
    examples = select(Submission).where(Submission.id.in_(clusters)).order_by(Submission.id)
    failure_groups = []
    for example in db.scalars(examples.options(undefer(Submission.report), undefer(Submission.code))):
        report = Report.from_json(example.report or "")
        members = [students_by_id[member.user_id] for member in clusters[example.id]]
        failure_groups.append(Group(members, example, report.for_student(reveal=report.shown_lead is None)))
    return sorted(failure_groups, key=lambda group: -len(group.students))
