"""The live board: where each student of a lesson stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms, is_over
from grader.classroom.insight import failures
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Attempt
from grader.grading.report import Verdict
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.drafts import Draft
from grader.store.people import User
from grader.store.work import Run, Submission

STUCK_TRIES = 3
STUCK_TIME = timedelta(minutes=5)


class Stage(StrEnum):
    STUCK = "stuck"
    NOT_STARTED = "not_started"
    WORKING = "working"
    DONE = "done"
    # These two are for a student whose time has run out before everything was solved.
    HANDED_IN = "handed_in"
    NOT_HANDED_IN = "not_handed_in"


@dataclass(frozen=True)
class Seat:
    """One student on the board."""

    student: User
    stage: Stage
    solved: int
    # The exercise in hand.
    slug: str | None = None
    # For a student who is stuck: since when, and after how many submissions or runs.
    since: datetime | None = None
    tries: int = 0


@dataclass(frozen=True)
class Topic:
    """What the board follows: an assignment, or else one exercise whatever it is worked on for."""

    name: str
    class_id: int
    slugs: list[str]
    assignment: Assignment | None
    # Marked work uses one of its exercises, so no code may be projected.
    is_sealed: bool


@dataclass(frozen=True)
class Board:
    seats: list[Seat]
    groups: list[failures.Group]


@dataclass
class _Activity:
    """What one student has done in one exercise."""

    attempts: list[Attempt] = field(default_factory=list)
    typed_at: datetime | None = None
    # The columns of their last run, if it was in this exercise.
    run: "Row[*tuple[Any, ...]] | None" = None

    @property
    def is_solved(self) -> bool:
        return any(attempt.verdict is Verdict.PASSED for attempt in self.attempts)

    @property
    def touched_at(self) -> datetime | None:
        submitted_at = self.attempts[-1].received_at if self.attempts else None
        run_at: datetime | None = self.run.received_at if self.run else None
        return max(filter(None, (submitted_at, self.typed_at, run_at)), default=None)


def _stuck_on_submissions(activity: _Activity, instant: datetime) -> tuple[datetime, int] | None:
    """Return since when and for how many submissions the score has not risen, if that is too long."""
    graded = [attempt for attempt in activity.attempts if attempt.score is not None]
    if not graded:
        return None
    best = max(graded, key=lambda attempt: attempt.score or 0)
    tries = len(graded) - graded.index(best)
    return (best.received_at, tries) if tries >= STUCK_TRIES or instant - best.received_at >= STUCK_TIME else None


def _stuck_on_runs(activity: _Activity, instant: datetime) -> tuple[datetime, int] | None:
    """Return since when and for how many runs the examples fail, if that has gone on or the student has given up."""
    run, touched_at = activity.run, activity.touched_at
    if not run or not touched_at or run.verdict in (None, Verdict.PASSED):
        return None
    if activity.attempts and activity.attempts[-1].received_at > run.received_at:
        return None
    since, tries = run.failing_since or run.received_at, run.failures_before + 1
    keeps_failing = tries >= STUCK_TRIES and instant - since >= STUCK_TIME
    return (since, tries) if keeps_failing or instant - touched_at >= STUCK_TIME else None


def _seat(student: User, activities: dict[str, _Activity], topic: Topic, instant: datetime) -> Seat:
    unsolved = {slug: activity for slug, activity in activities.items() if not activity.is_solved}
    solved = len(activities) - len(unsolved)
    if not unsolved:
        return Seat(student, Stage.DONE, solved)
    touched_at = {slug: moment for slug, activity in unsolved.items() if (moment := activity.touched_at)}
    slug = max(touched_at, key=lambda touched: touched_at[touched], default=None)
    if topic.assignment and Terms(topic.assignment, student.id).is_closed(instant):
        has_handed_in = any(activity.attempts for activity in activities.values())
        return Seat(student, Stage.HANDED_IN if has_handed_in else Stage.NOT_HANDED_IN, solved, slug)
    if not slug:
        return Seat(student, Stage.WORKING if solved else Stage.NOT_STARTED, solved)
    stuck = _stuck_on_submissions(unsolved[slug], instant) or _stuck_on_runs(unsolved[slug], instant)
    return Seat(student, Stage.STUCK, solved, slug, *stuck) if stuck else Seat(student, Stage.WORKING, solved, slug)


def _is_on_topic(topic: Topic, students: Sequence[User], table: type[Submission | Run | Draft]) -> ColumnElement[bool]:
    is_theirs = table.user_id.in_([student.id for student in students]) & table.slug.in_(topic.slugs)
    if topic.assignment:
        return is_theirs & (table.assignment_id == topic.assignment.id)
    return is_theirs & rights.is_work_of([topic.class_id], table)


def _activities(db: Session, topic: Topic, students: Sequence[User]) -> dict[tuple[int, str], _Activity]:
    """Return what was done, by student id and slug, in three queries."""
    activities: dict[tuple[int, str], _Activity] = defaultdict(_Activity)
    if topic.assignment:
        for (_assignment_id, user_id, slug), history in computing.attempts(db, [topic.assignment], students).items():
            activities[user_id, slug].attempts = computing.counted(Terms(topic.assignment, user_id), history)[0]
    else:
        query = select(Submission.user_id, *computing.ATTEMPT_COLUMNS, Submission.is_after_close)
        query = query.where(_is_on_topic(topic, students, Submission)).order_by(Submission.received_at, Submission.id)
        for user_id, *facts in db.connection().execute(query).all():
            activities[user_id, topic.slugs[0]].attempts.append(Attempt._make(facts))
    typing = select(Draft.user_id, Draft.slug, func.max(Draft.saved_at)).group_by(Draft.user_id, Draft.slug)
    for user_id, slug, saved_at in db.execute(typing.where(_is_on_topic(topic, students, Draft))):
        activities[user_id, slug].typed_at = saved_at
    runs = select(Run.user_id, Run.slug, Run.verdict, Run.received_at, Run.failures_before, Run.failing_since)
    for run in db.execute(runs.where(_is_on_topic(topic, students, Run))):
        activities[run.user_id, run.slug].run = run
    return activities


def of_topic(db: Session, topic: Topic, students: Sequence[User]) -> Board:
    """Return the board of a class's students, or of those among them to whom the topic's assignment is given."""
    instant = now()
    if topic.assignment:
        students = finding.within_audience(db, topic.assignment, students)
    activities = _activities(db, topic, students)
    seats = []
    failing_ids = []
    for student in students:
        by_slug = {slug: activities[student.id, slug] for slug in topic.slugs}
        seats.append(_seat(student, by_slug, topic, instant))
        for activity in by_slug.values():
            last_graded = next((attempt for attempt in reversed(activity.attempts) if attempt.verdict), None)
            if last_graded and not activity.is_solved:
                failing_ids.append(last_graded.id)
    return Board(seats, failures.groups(db, students, failing_ids))


def _likeliest_names(db: Session, class_id: int, students: Sequence[User], assigned: Sequence[Assignment]) -> list[str]:
    """Name what was typed in last, and then the assignments that are running, from the last to open."""
    names = []
    drafts = select(Draft.assignment_id, Draft.slug).where(Draft.user_id.in_([student.id for student in students]))
    last_draft = db.execute(
        drafts.where(rights.is_work_of([class_id], Draft)).order_by(Draft.saved_at.desc()).limit(1)
    ).first()
    instant = now()
    opened = [assignment for assignment in reversed(assigned) if assignment.opens_at <= instant]
    running = [assignment for assignment in opened if not is_over(assignment, instant)]
    if last_draft:
        if last_draft.assignment_id:
            names.append(f"assignment:{last_draft.assignment_id}")
        names += [f"assignment:{assignment.id}" for assignment in running if last_draft.slug in assignment.slugs]
        names.append(f"exercise:{last_draft.slug}")
    return names + [f"assignment:{assignment.id}" for assignment in running]


def topic(
    db: Session,
    class_id: int,
    students: Sequence[User],
    assigned: Sequence[Assignment],
    slugs: Sequence[str],
    name: str,
) -> Topic:
    """Return the topic of that name, or else the one that the class is most likely at."""
    choices: dict[str, tuple[list[str], Assignment | None]] = {f"exercise:{slug}": ([slug], None) for slug in slugs}
    choices |= {f"assignment:{assignment.id}": (assignment.slugs, assignment) for assignment in assigned}
    if name not in choices:
        name = next(
            likely for likely in (*_likeliest_names(db, class_id, students, assigned), *choices) if likely in choices
        )
    topic_slugs, assignment = choices[name]
    instant = now()
    sealing = [marked for marked in assigned if marked.is_marked and not is_over(marked, instant)]
    is_sealed = any(slug in marked.slugs for marked in sealing for slug in topic_slugs)
    return Topic(name, class_id, topic_slugs, assignment, is_sealed)
