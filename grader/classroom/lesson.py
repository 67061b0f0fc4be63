"""The state of a lesson: where each student is, and which failures are alike."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import marks
from grader.classroom.marks import Outline
from grader.classroom.terms import EVER, Terms, is_over
from grader.grading.computed_once import ComputedOnce
from grader.grading.report import Report, Verdict
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Draft, Submission

STUCK_TRIES, STUCK_TIME = 3, timedelta(minutes=5)


class Stage(StrEnum):
    STUCK = "stuck"
    NOT_STARTED = "not_started"
    WORKING = "working"
    DONE = "done"


@dataclass(frozen=True)
class Seat:
    """`slug` is the exercise in hand, and `since` when its score last rose."""

    student: User
    stage: Stage
    solved: int
    slug: str | None = None
    since: datetime | None = None
    tries: int = 0


@dataclass(frozen=True)
class Group:
    """Students whose last submission to an exercise fails in the same way."""

    students: list[User]
    example: Submission
    report: Report


@dataclass(frozen=True)
class Topic:
    """What the board follows. `is_sealed` while marked work uses it, when no code may be projected."""

    name: str
    slugs: list[str]
    since: datetime
    is_sealed: bool


@dataclass(frozen=True)
class Board:
    seats: list[Seat]
    groups: list[Group]


@dataclass(frozen=True)
class _Failure:
    """All that the board needs of a report to put it in a group."""

    # A digest that is equal for reports that fail in the same way.
    signature: bytes
    # The length of the call that fails. A group's example is its member with the shortest.
    call_length: int


# The board is asked for every few seconds, and reading each report again would be most of its work.
_failures_by_digest: ComputedOnce[_Failure] = ComputedOnce(2000)


def _is_solved(history: Sequence[Outline]) -> bool:
    return any(each.verdict is Verdict.PASSED for each in history)


def _seat(student: User, work: dict[str, list[Outline]], typed_at: dict[str, datetime]) -> Seat:
    unsolved = [slug for slug, history in work.items() if not _is_solved(history)]
    solved = len(work) - len(unsolved)
    touched = {slug: work[slug][-1].received_at for slug in unsolved if work[slug]}
    touched |= {slug: max(at, touched.get(slug, at)) for slug, at in typed_at.items() if slug in unsolved}
    if not touched:
        return Seat(student, Stage.DONE if not unsolved else Stage.WORKING if solved else Stage.NOT_STARTED, solved)
    slug = max(touched, key=lambda each: touched[each])
    graded = [each for each in work[slug] if each.score is not None]
    if not graded:
        return Seat(student, Stage.WORKING, solved, slug)
    best = max(graded, key=lambda each: each.score or 0)
    tries = len(graded) - graded.index(best)
    is_stuck = tries >= STUCK_TRIES or now() - best.received_at >= STUCK_TIME
    return Seat(student, Stage.STUCK if is_stuck else Stage.WORKING, solved, slug, best.received_at, tries)


def _signature(report: Report) -> Hashable:
    """By a shown case where one fails, since hidden ones differ from one variant to another."""
    if report.advice:
        return report.advice
    index = report.lead if report.shown_lead is None else report.shown_lead
    case = None if index is None else report.cases[index]
    detail = (case and case.detail) or report.top_level
    said = detail.explanation.rule if detail.explanation else ""
    if not case or report.verdict is not Verdict.WRONG:
        return report.verdict, said
    if not detail.expected and detail.explanation:  # A judge's words, since right or wrong results may be random.
        said = re.sub(r"[\d,.]+", "", detail.explanation.text.en)
    if not case.shown:
        return said, tuple(report.section_passed(each) for each in range(len(report.sections)))
    return said, case.call, detail.expected and detail.got


def _failure_of(stored_report: str) -> _Failure:
    """Sum up a report. One that a regrade has changed has another digest, and is read again."""

    def read() -> _Failure:
        report = Report.from_json(stored_report)
        call = "" if report.lead is None else report.cases[report.lead].call
        return _Failure(_digest(ascii(_signature(report))), len(call))

    return _failures_by_digest.get(_digest(stored_report), read)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _groups(db: Session, students: Sequence[User], failing: Collection[int]) -> list[Group]:
    """Group the submissions whose ids are `failing` by how they fail, the largest group first."""
    students_by_id = {student.id: student for student in students}
    query = select(Submission).where(Submission.id.in_(failing)).order_by(Submission.id)
    submissions = db.scalars(query.options(undefer(Submission.report), undefer(Submission.code)))
    failures = {submission: _failure_of(submission.report or "") for submission in submissions}
    alike = defaultdict(list)
    for submission, failure in failures.items():
        alike[submission.slug, failure.signature].append(submission)
    groups = []
    for members in alike.values():
        example = min(members, key=lambda member: failures[member].call_length)
        report = Report.from_json(example.report or "")
        shared_report = report.for_student(reveal=report.shown_lead is None)
        groups.append(Group([students_by_id[member.user_id] for member in members], example, shared_report))
    return sorted(groups, key=lambda group: -len(group.students))


def board(db: Session, students: Sequence[User], slugs: Sequence[str], since: datetime) -> Board:
    everything = marks.outlines(db, students, slugs)
    typed_at: dict[int, dict[str, datetime]] = defaultdict(dict)
    typing = select(Draft.user_id, Draft.slug, func.max(Draft.saved_at)).group_by(Draft.user_id, Draft.slug)
    typing = typing.where(Draft.user_id.in_([each.id for each in students]), Draft.saved_at >= since)
    for user_id, slug, saved_at in db.execute(typing):
        typed_at[user_id][slug] = saved_at
    seats, failing = [], []
    for student in students:
        work = {slug: [each for each in everything[student.id, slug] if each.received_at >= since] for slug in slugs}
        seats.append(_seat(student, work, typed_at[student.id]))
        for history in work.values():
            if not _is_solved(history):
                failing += [each.id for each in history if each.verdict][-1:]
    return Board(seats, _groups(db, students, failing))


def topic(
    db: Session, students: Sequence[User], assigned: Sequence[Assignment], offered: Sequence[str], chosen: str
) -> Topic:
    """By default the latest assignment with the exercise that was typed in last, or else that exercise."""
    instant = now()
    running = [each for each in assigned if each.opens_at <= instant and not is_over(each, instant)]
    sealed = frozenset(
        slug for each in assigned if each.is_marked and not is_over(each, instant) for slug in each.slugs
    )
    topics = {f"exercise:{slug}": ([slug], EVER) for slug in offered}
    topics |= {f"assignment:{each.id}": (each.slugs, Terms(each, 0).counts_from) for each in assigned}
    if chosen not in topics:
        theirs = select(Draft.slug).where(Draft.user_id.in_([each.id for each in students]))
        slug = db.scalar(theirs.order_by(Draft.saved_at.desc()).limit(1))
        likely = [f"assignment:{each.id}" for each in reversed(running) if slug is None or slug in each.slugs]
        chosen = next(each for each in (*likely, f"exercise:{slug}", *topics) if each in topics)
    slugs, since = topics[chosen]
    return Topic(chosen, slugs, since, is_sealed=not sealed.isdisjoint(slugs))
