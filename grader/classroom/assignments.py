"""Sets work for a class."""

from datetime import timedelta
from decimal import Decimal

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import Session

from grader.classroom import classes, marklog, names
from grader.classroom.errors import RefusedError
from grader.classroom.terms import Terms
from grader.i18n import say
from grader.store.assignments import Assignment, Cause, Extension, Part, Reveal
from grader.store.columns import now
from grader.store.people import SchoolClass, User

_SETTINGS = (
    "title opens_at deadline late_penalty late_until max_attempts keeps_last out_of hidden_cases solution remarks"
).split()
_OF_CLASS = (
    select(Assignment).where(Assignment.class_id == bindparam("class")).order_by(Assignment.opens_at, Assignment.id)
)
_HOLDING = _OF_CLASS.join(Part).where(Part.slug == bindparam("slug"))
_OPENED_LATELY, _OPENS_SOON = timedelta(days=14), timedelta(days=1)
_OPENING_BETWEEN = (
    select(Assignment.id, Assignment.opens_at, Part.position, Part.slug)
    .join(Part)
    .where(Assignment.opens_at.between(bindparam("earliest"), bindparam("latest")))
    .where(or_(Assignment.deadline.is_(None), Assignment.deadline > bindparam("due_after")))
)


def preset(*, is_marked: bool) -> Assignment:
    """Not stored: what the form opens with."""
    start = now().replace(second=0, microsecond=0)
    return Assignment(
        title="",
        is_marked=is_marked,
        opens_at=start,
        deadline=start + timedelta(hours=1) if is_marked else None,
        late_penalty=None if is_marked else Decimal(0),
        keeps_last=False,
        out_of=Decimal(20),
        hidden_cases=Reveal.CLOSED if is_marked else Reveal.ALWAYS,
        solution=Reveal.CLOSED if is_marked else Reveal.SOLVED,
        remarks=Reveal.CLOSED if is_marked else Reveal.SOLVED,
    )


def of_class(db: Session, class_id: int | None) -> list[Assignment]:
    """In order of opening."""
    return list(db.scalars(_OF_CLASS, {"class": class_id}))


def holding(db: Session, user: User, slug: str) -> list[Assignment]:
    return list(db.scalars(_HOLDING, {"class": user.class_id, "slug": slug})) if user.class_id else []


def exercises_needed_soon(db: Session, most: int) -> list[str]:
    """Return the slugs of the assignments that classes are likely to work on next, the most likely first.

    Those are the ones that open or opened nearest to now, and do not yet have their deadline a day behind them.
    """
    instant = now()
    window = {"earliest": instant - _OPENED_LATELY, "latest": instant + _OPENS_SOON, "due_after": instant - _OPENS_SOON}
    parts = db.connection().execute(_OPENING_BETWEEN, window).all()
    parts = sorted(parts, key=lambda part: (abs(part.opens_at - instant), -part.id, part.position))
    return list(dict.fromkeys(part.slug for part in parts))[:most]


def taught(db: Session, teacher: User, assignment_id: int) -> Assignment:
    return classes.taught_row(db, teacher, Assignment, assignment_id)


def _require_sense(wanted: Assignment) -> None:
    wanted.title = names.clean(wanted.title)
    rules = {wanted.hidden_cases, wanted.solution, wanted.remarks}
    if wanted.late_penalty is None or not wanted.deadline:
        wanted.late_until = None
    if not wanted.parts:
        raise RefusedError(say("Choose one exercise at least."))
    if wanted.deadline and wanted.deadline < wanted.opens_at:
        raise RefusedError(say("The deadline is before the opening."))
    if wanted.deadline and wanted.late_until and wanted.late_until <= wanted.deadline:
        raise RefusedError(say("The end of late work must come after the deadline."))
    if (wanted.is_marked or Reveal.CLOSED in rules) and not Terms(wanted, 0).closes_at:
        raise RefusedError(say("This work must close one day: give a deadline, and an end to late work if it counts."))
    if wanted.is_marked and rules - {Reveal.CLOSED, Reveal.NEVER}:
        raise RefusedError(say("Marked work reveals nothing before it has closed for everybody."))


def create(db: Session, school_class: SchoolClass, wanted: Assignment) -> Assignment:
    _require_sense(wanted)
    wanted.school_class = school_class
    db.add(wanted)
    db.commit()
    return wanted


def change(db: Session, teacher: User, assignment: Assignment, wanted: Assignment) -> None:
    _require_sense(wanted)
    with marklog.recording(db, teacher, [assignment], Cause.SETTINGS):
        for name in _SETTINGS:
            setattr(assignment, name, getattr(wanted, name))
        parts, wanted.parts = wanted.parts[:], []
        assignment.parts = parts


def remove(db: Session, assignment: Assignment, confirmation: str) -> None:
    """Its manual marks go with it. Submissions stay."""
    if names.key(confirmation) != names.key(assignment.title):
        raise RefusedError(say("To erase, type the name as it is shown. Nothing was erased."))
    db.delete(assignment)
    db.commit()


def extend(db: Session, teacher: User, assignment: Assignment, student: User, minutes: int, attempts: int) -> None:
    with marklog.recording(db, teacher, [assignment], Cause.EXTENSION):
        assignment.extensions.pop(student.id, None)
        if minutes or attempts:
            assignment.extensions[student.id] = Extension(user_id=student.id, minutes=minutes, attempts=attempts)
