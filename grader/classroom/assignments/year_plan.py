"""Copies all the assignments of a class to the class of another year, with their dates shifted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy.orm import Session

from grader.classroom import consent, names
from grader.classroom.assignments import copying, finding, originals, shifting
from grader.classroom.assignments.copying import WantedCopy
from grader.classroom.assignments.originals import Original
from grader.classroom.assignments.shifting import Times
from grader.classroom.assignments.terms import is_over, is_sealed
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import classes
from grader.i18n import Text, joined, say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import Enrolment, Role, SchoolClass, User
from grader.store.sittings import sitting_of

MAX_WEEKS = 520
_WEEKS_IN_A_YEAR = 365.25 / 7


@dataclass(frozen=True)
class Line:
    """One assignment of a plan."""

    original: Original
    times: Times
    # The work of the receiving class that seems to be this one already.
    alike: list[Assignment]

    @property
    def is_proposed(self) -> bool:
        return bool(self.original.parts) and not self.alike


@dataclass(frozen=True)
class Plan:
    """What copying would do. A receiving class that is new has no id, and is not stored before the copy."""

    receiving_class: SchoolClass
    days: int
    lines: list[Line]
    # The assignments that the receiving class has already.
    earlier_work: list[Assignment]

    @property
    def originals(self) -> list[Original]:
        return [line.original for line in self.lines]


def usual_weeks(assignments: Sequence[Assignment]) -> int:
    """Return the whole weeks that are nearest to a year, or to several years if one leaves all in the past."""
    last_opening = max((assignment.opens_at for assignment in assignments), default=now())
    years = max(1, (now() - last_opening).days // 365 + 1)
    return min(round(years * _WEEKS_IN_A_YEAR), MAX_WEEKS)


def days_to_start_on(first: Assignment, typed_day: str) -> int:
    """Return the shift with which a plan's first assignment opens on a typed day."""
    try:
        days = (date.fromisoformat(typed_day.strip()) - shifting.opening_day(first)).days
    except ValueError:
        days = None
    if days is None or abs(days) > 7 * MAX_WEEKS:
        raise RefusedError(say("New first day: type a date within ten years of the old one, as in `2027-09-06`."))
    return days


def new_class_like(school_class: SchoolClass, typed_name: str) -> SchoolClass:
    """Return a class that is not stored, with another's time zone and its settings for free practice."""
    return SchoolClass(
        name=names.clean(typed_name),
        zone=school_class.zone,
        reveal=school_class.reveal,
        free_practice=school_class.free_practice,
    )


def preview(
    db: Session,
    catalogue: Catalogue,
    teacher: User,
    assignments: Sequence[Assignment],
    receiving_class: SchoolClass,
    days: int,
) -> Plan:
    """Return the plan for copying these assignments that many days later. This changes nothing."""
    earlier_work = finding.of_class(db, receiving_class.id) if receiving_class.id else []
    lines = [
        Line(
            original,
            shifting.shifted(original.assignment, days, receiving_class.zone),
            original.alike_among(earlier_work),
        )
        for original in originals.of_assignments(db, catalogue, teacher, assignments)
    ]
    return Plan(receiving_class, days, lines, earlier_work)


def closed_exercises(plan: Plan, practice: Line) -> list[tuple[Assignment, list[str]]]:
    """Return the marked work of a plan that would keep students from a line's exercises, each with their slugs."""
    if practice.original.assignment.is_marked:
        return []
    closing = []
    for line in plan.lines:
        common_slugs = [slug for slug in practice.original.slugs if slug in line.original.slugs]
        if line.original.assignment.is_marked and common_slugs and _lasts_beyond(line, practice.times.opens_at):
            closing.append((line.original.assignment, common_slugs))
    return closing


def _lasts_beyond(marked: Line, instant: datetime) -> bool:
    """A sitting has no deadline, and is taken to be held on its shifted day."""
    times = marked.times
    if sitting := sitting_of(marked.original.assignment):
        return instant < max(times.opens_at, now()) + timedelta(minutes=sitting.minutes)
    return max(instant, now()) < (times.late_until or times.deadline or times.opens_at)


def _closed_by_earlier_work(db: Session, catalogue: Catalogue, plan: Plan, wanted: WantedCopy) -> list[Text]:
    """Warn of the exercises of copied practice that the receiving class's own marked work keeps closed."""
    if wanted.original.assignment.is_marked:
        return []
    warnings = []
    for marked in plan.earlier_work:
        common_slugs = [slug for slug in wanted.original.slugs if slug in marked.slugs]
        if common_slugs and is_sealed(marked, now()) and not is_over(marked, wanted.times.opens_at):
            titles = [catalogue.title(db, slug) for slug in common_slugs]
            warnings.append(wanted.about(closed_until(marked, titles)))
    return warnings


def closed_until(marked: Assignment, exercise_titles: Sequence[Text]) -> Text:
    """Warn that marked work closes some exercises of a practice."""
    return say(
        "These exercises stay closed until the marked work “%(title)s” is over: %(exercises)s.",
        title=marked.title,
        exercises=joined(exercise_titles),
    )


def _add_class(db: Session, teacher: User, school_class: SchoolClass) -> list[Text]:
    """Store a new class with no commit. Return a warning if its name is in use, as when another tab has made it."""
    classes.require_room_for_class(db, teacher)
    db.expire(teacher, ["enrolments"])
    namesakes = [
        other
        for other in classes.of_teacher(teacher)
        if names.fold(other.name) == names.fold(school_class.name) and not other.archived_at
    ]
    teacher.enrolments.append(Enrolment(school_class=school_class, role=Role.OWNER))
    db.flush()
    return [
        say("You already have a class named %(name)s. This creates another.", name=other.name) for other in namesakes
    ]


def copy(
    db: Session,
    catalogue: Catalogue,
    teacher: User,
    plan: Plan,
    ticked_ids: Collection[int],
    answer: consent.Answer,
    *,
    takes_present_versions: bool,
) -> int:
    """Store the ticked assignments of a plan, and its class if that is new, all or nothing. Return how many."""
    wanted_copies = [
        WantedCopy(line.original, plan.receiving_class, line.times, takes_present_versions=takes_present_versions)
        for line in plan.lines
        if line.original.assignment.id in ticked_ids
    ]
    if not wanted_copies:
        raise RefusedError(say("Tick one assignment at least."))
    is_new_class = plan.receiving_class.id is None
    warnings = _add_class(db, teacher, plan.receiving_class) if is_new_class else []
    warnings += copying.add(db, catalogue, teacher, wanted_copies)
    for wanted in wanted_copies:
        warnings += _closed_by_earlier_work(db, catalogue, plan, wanted)
    if warnings:
        consent.require(answer, consent.Question(warnings))
    if is_new_class:
        classes.set_joining(db, plan.receiving_class, is_open=True)
    db.commit()
    return len(wanted_copies)
