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
from grader.classroom.assignments.terms import Terms, is_over, is_sealed
from grader.classroom.insight import failures, missed_questions
from grader.classroom.insight.missed_questions import MissedQuestion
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
    # How many exercises count for this student, who may have drawn one among several.
    total: int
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
    # The sittings that use one of its exercises. They may hold back scores.
    sittings: list[Assignment]


@dataclass(frozen=True)
class Board:
    seats: list[Seat]
    groups: list[failures.Group]
    missed_questions: list[MissedQuestion]
    # It is projected while scores are held back, so no stage depends on a verdict.
    hides_verdicts: bool = False


@dataclass
class _Activity:
    """What one student has done in one exercise."""

    attempts: list[Attempt] = field(default_factory=list)
    typed_at: datetime | None = None
    # The columns of their last run, if it was in this exercise.
    run: "Row[*tuple[Any, ...]] | None" = None

    @property
    def has_passed(self) -> bool:
        return any(attempt.verdict is Verdict.PASSED for attempt in self.attempts)

    @property
    def last_graded(self) -> Attempt | None:
        return next((attempt for attempt in reversed(self.attempts) if attempt.verdict), None)

    @property
    def is_solved(self) -> bool:
        """All that is marked automatically was right, and no written answer that is worth points is left blank."""
        questions = self.last_graded.hand_questions if self.last_graded else ()
        return self.has_passed and not any(question.is_blank and question.points for question in questions)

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


def _seat(
    student: User, activities: dict[str, _Activity], topic: Topic, instant: datetime, *, hides_verdicts: bool
) -> Seat:
    unsolved = {slug: activity for slug, activity in activities.items() if hides_verdicts or not activity.is_solved}
    total = len(activities)
    solved = total - len(unsolved)
    if not unsolved:
        return Seat(student, Stage.DONE, solved, total)
    touched_at = {slug: moment for slug, activity in unsolved.items() if (moment := activity.touched_at)}
    slug = max(touched_at, key=lambda touched: touched_at[touched], default=None)
    if topic.assignment and Terms(topic.assignment, student.id).is_closed(instant):
        has_handed_in = any(activity.attempts for activity in activities.values())
        return Seat(student, Stage.HANDED_IN if has_handed_in else Stage.NOT_HANDED_IN, solved, total, slug)
    if not slug:
        return Seat(student, Stage.WORKING if solved else Stage.NOT_STARTED, solved, total)
    activity = unsolved[slug]
    stuck = _stuck_on_submissions(activity, instant) or _stuck_on_runs(activity, instant)
    if stuck and not hides_verdicts and not activity.has_passed:
        return Seat(student, Stage.STUCK, solved, total, slug, *stuck)
    return Seat(student, Stage.WORKING, solved, total, slug)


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


def _slugs_for(topic: Topic, student: User) -> list[str]:
    return [part.slug for part in Terms(topic.assignment, student.id).parts] if topic.assignment else topic.slugs


def of_topic(db: Session, topic: Topic, students: Sequence[User], *, is_projected: bool = False) -> Board:
    """Return the board of a class's students, or of those among them to whom the topic's assignment is given."""
    instant = now()
    hides_verdicts = is_projected and not all(
        rights.may_see_score(student, sitting) for sitting in topic.sittings for student in students
    )
    if topic.assignment:
        students = finding.within_audience(db, topic.assignment, students)
    activities = _activities(db, topic, students)
    seats = []
    failing_ids = []
    for student in students:
        by_slug = {slug: activities[student.id, slug] for slug in _slugs_for(topic, student)}
        seats.append(_seat(student, by_slug, topic, instant, hides_verdicts=hides_verdicts))
        for activity in by_slug.values():
            if activity.last_graded and not activity.has_passed:
                failing_ids.append(activity.last_graded.id)
    if hides_verdicts:
        return Board(seats, [], [], hides_verdicts=True)
    missed = missed_questions.tally(db, students, failing_ids)
    groups = failures.groups(db, students, set(failing_ids) - missed.ids_with_sound_program)
    return Board(seats, groups, missed.questions)


def _likeliest_names(db: Session, class_id: int, students: Sequence[User], assigned: Sequence[Assignment]) -> list[str]:
    """Name what was typed in last, and then the assignments that are running, from the last to open."""
    names = []
    drafts = select(Draft.assignment_id, Draft.slug).where(Draft.user_id.in_([student.id for student in students]))
    last_draft = db.execute(
        drafts.where(rights.is_work_of([class_id], Draft)).order_by(Draft.saved_at.desc()).limit(1)
    ).first()
    instant = now()
    opened = [assignment for assignment in reversed(assigned) if Terms(assignment).has_opened(instant)]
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
    related = [other for other in assigned if not set(other.slugs).isdisjoint(topic_slugs)]
    sittings = [other for other in related if Terms(other).is_sitting]
    return Topic(name, class_id, topic_slugs, assignment, any(is_sealed(other, instant) for other in related), sittings)
