"""Sets work for a class, changes its terms, and removes it. What would surprise the teacher is asked about first."""

from datetime import timedelta
from decimal import Decimal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, names, versions
from grader.classroom.assignments import side_effects
from grader.classroom.assignments.terms import Terms
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks.changes import changing
from grader.classroom.sittings import planning, seats
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Audience, Cause, Extension, Reveal
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.sittings import Sitting, sitting_of

MAX_ASSIGNMENTS = 1000

SETTINGS = (
    "title",
    "audience",
    "opens_at",
    "deadline",
    "late_penalty",
    "late_until",
    "max_attempts",
    "keeps_last",
    "grades_drafts",
    "out_of",
    "hidden_cases",
    "solution",
    "remarks",
    "shows_hints",
)
_LISTS = ("parts", "chosen_groups", "chosen_students")


def preset(*, is_marked: bool) -> Assignment:
    """Return the terms that the form of a new assignment opens with. They are not stored."""
    start = now().replace(second=0, microsecond=0)
    return Assignment(
        title="",
        is_marked=is_marked,
        audience=Audience.CLASS,
        opens_at=start,
        deadline=start + timedelta(hours=1) if is_marked else None,
        late_penalty=None if is_marked else Decimal(0),
        keeps_last=False,
        grades_drafts=is_marked,
        out_of=Decimal(20),
        hidden_cases=Reveal.CLOSED if is_marked else Reveal.ALWAYS,
        solution=Reveal.CLOSED if is_marked else Reveal.SOLVED,
        remarks=Reveal.CLOSED if is_marked else Reveal.SOLVED,
        shows_hints=not is_marked,
    )


def sitting_preset() -> Assignment:
    """Do the same as `preset`, for a sitting. It has no deadline, and hands in its drafts by itself."""
    assignment = preset(is_marked=True)
    assignment.deadline, assignment.grades_drafts, assignment.keeps_last = None, False, True
    Sitting(assignment=assignment, minutes=55, holds_scores=True, draws_subject=False)
    return assignment


def _require_sense(wanted: Assignment) -> None:
    reveal_rules = {wanted.hidden_cases, wanted.solution, wanted.remarks}
    if not wanted.parts:
        raise RefusedError(say("Choose one exercise at least."))
    if wanted.deadline and wanted.deadline < wanted.opens_at:
        raise RefusedError(say("The deadline is before the opening."))
    if not wanted.deadline and (wanted.late_until or wanted.late_penalty):
        raise RefusedError(say("Without a deadline, no work is late. Give one, or empty the penalty and its end."))
    if wanted.deadline and wanted.late_until and wanted.late_until <= wanted.deadline:
        raise RefusedError(say("The end of late work must come after the deadline."))
    must_close = wanted.is_marked or Reveal.CLOSED in reveal_rules
    if must_close and not sitting_of(wanted) and not Terms(wanted).closes_at:
        raise RefusedError(say("This work must close one day: give a deadline, and an end to late work if it counts."))
    if wanted.is_marked and reveal_rules - {Reveal.CLOSED, Reveal.NEVER}:
        raise RefusedError(say("Marked work reveals nothing before it has closed for everybody."))


def _pin(db: Session, catalogue: Catalogue, wanted: Assignment, earlier: Assignment | None) -> None:
    """Pin each exercise of marked work: to its revision in `earlier`, to its own, or else to the present one."""
    for part in wanted.parts if wanted.is_marked else []:
        if earlier:
            part.revision_id = earlier.pinned_revision(part.slug)
        if not part.revision_id and (exercise := catalogue.get(db, part.slug)):
            part.revision_id = exercise.revision


def _require_room(db: Session, school_class: SchoolClass) -> None:
    locking.lock_class(db, school_class.id)
    count = db.execute(select(func.count()).where(Assignment.class_id == school_class.id)).scalar_one()
    if count >= MAX_ASSIGNMENTS:
        text = say("A class may have %(most)s assignments. Remove one, or start a new class.", most=MAX_ASSIGNMENTS)
        raise RefusedError(text)


def add(db: Session, catalogue: Catalogue, school_class: SchoolClass, wanted: Assignment) -> list[Text]:
    """Add an assignment to a class, and return the warnings that need consent. The caller asks for it, and commits."""
    wanted.title = names.clean(wanted.title)
    _require_sense(wanted)
    _require_room(db, school_class)
    _pin(db, catalogue, wanted, None)
    wanted.school_class = school_class
    db.add(wanted)
    db.flush()
    return side_effects.of_sealing(db, catalogue, wanted)


def create(
    db: Session, catalogue: Catalogue, school_class: SchoolClass, wanted: Assignment, answer: consent.Answer
) -> Assignment:
    """Store a new assignment. Marked work that closes practice, or whose answers can be found, needs consent."""
    warnings = add(db, catalogue, school_class, wanted)
    if warnings:
        consent.require(answer, consent.Question(warnings))
    db.commit()
    return wanted


def fingerprint(assignment: Assignment) -> str:
    """Return a digest of all that an assignment's form sets. A form names by it the terms that it was opened with."""
    settings = [getattr(assignment, name) for name in SETTINGS]
    if sitting := sitting_of(assignment):
        settings.remove(assignment.opens_at)  # The start sets it, and not the form.
        settings += [sitting.minutes, sitting.holds_scores, sitting.draws_subject]
    parts = [(part.slug, part.weight) for part in assignment.parts]
    group_ids = sorted(chosen.group_id for chosen in assignment.chosen_groups)
    student_ids = sorted(chosen.user_id for chosen in assignment.chosen_students)
    return versions.fingerprint([ascii((settings, parts, group_ids, student_ids)).encode()])


def change(
    db: Session,
    catalogue: Catalogue,
    teacher: User,
    assignment: Assignment,
    wanted: Assignment,
    seen: str,
    answer: consent.Answer,
) -> None:
    """Give an assignment the terms, the exercises and the audience of `wanted`. `seen` is the form's fingerprint."""
    wanted.title = names.clean(wanted.title)
    _require_sense(wanted)
    with changing(db, teacher, Cause.SETTINGS, [assignment.class_id], answer, only=assignment) as change:
        if seen not in ("", fingerprint(assignment)):
            change.warnings.append(
                say(
                    "This assignment was changed after you opened its form, by a colleague or in another tab. "
                    "Confirming undoes that change. To keep it, open the form again from the assignment's page."
                )
            )
        _pin(db, catalogue, wanted, assignment)
        known_warnings = side_effects.of_sealing(db, catalogue, assignment)
        planning.apply(assignment, wanted)
        for name in SETTINGS:
            setattr(assignment, name, getattr(wanted, name))
        for name in _LISTS:
            rows = list(getattr(wanted, name))
            setattr(wanted, name, [])  # A row can be in one assignment only.
            setattr(assignment, name, rows)
        db.flush()
        db.expire_all()
        if sitting := sitting_of(assignment):
            seats.follow_audience(db, sitting)
        warnings = side_effects.of_sealing(db, catalogue, assignment)
        change.warnings += [warning for warning in warnings if warning not in known_warnings]
        change.warnings += side_effects.of_left_drafts(db, catalogue, assignment)


def remove(db: Session, teacher: User, assignment: Assignment, typed_title: str, answer: consent.Answer) -> None:
    """Remove an assignment and its manual marks. The work that was made for it stays, as free practice."""
    names.require_typed(typed_title, assignment.title)
    with changing(db, teacher, Cause.REMOVAL, [assignment.class_id], answer, only=assignment):
        db.delete(assignment)


def extend(db: Session, teacher: User, assignment: Assignment, extension: Extension, answer: consent.Answer) -> None:
    """Give one student extra time and attempts, in place of those they had."""
    if extension.minutes and not assignment.deadline and not sitting_of(assignment):
        raise RefusedError(say("This work has no deadline, so there is no time to add to."))
    if extension.attempts and not assignment.max_attempts:
        raise RefusedError(say("This work has no limit on attempts, so there is none to add to."))
    with changing(db, teacher, Cause.EXTENSION, [assignment.class_id], answer, only=assignment) as change:
        change.meant_for = extension.user_id
        if sitting := sitting_of(assignment):
            planning.follow_extension(db, teacher, sitting, extension)
        assignment.extensions.pop(extension.user_id, None)
        db.flush()
        if extension.minutes or extension.attempts:
            assignment.extensions[extension.user_id] = extension
