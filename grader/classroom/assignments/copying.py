"""Copies assignments into other classes, all or nothing. Students' work, extensions and marks never follow."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, names, rights
from grader.classroom.assignments import editing, finding, side_effects
from grader.classroom.assignments.originals import Original
from grader.classroom.assignments.shifting import Times
from grader.classroom.assignments.terms import is_over
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import classes, groups
from grader.i18n import Text, joined, say
from grader.store.assignments import Assignment, Audience, ChosenGroup, Part
from grader.store.columns import now
from grader.store.hand_marks import RubricRow
from grader.store.people import Group, SchoolClass, User
from grader.store.sittings import Sitting, sitting_of


@dataclass(frozen=True)
class WantedCopy:
    """One copy that a teacher asks for."""

    original: Original
    school_class: SchoolClass
    times: Times
    # Without this, work for some groups or students stays so.
    is_for_whole_class: bool = False
    # Without this, marked work keeps the revisions that its original has pinned.
    takes_present_versions: bool = False

    def about(self, text: Text) -> Text:
        """Say which copy a warning or a refusal is about."""
        title = self.original.assignment.title
        return say("“%(title)s”, in %(name)s: %(text)s", title=title, name=self.school_class.name, text=text)


def destinations(teacher: User, own_class_id: int) -> list[SchoolClass]:
    """Return the classes into which a teacher may copy the work of one class: their others that are not archived."""
    return [other for other in classes.of_teacher(teacher) if other.id != own_class_id and not other.archived_at]


def copy(
    db: Session, catalogue: Catalogue, teacher: User, wanted_copies: Sequence[WantedCopy], answer: consent.Answer
) -> None:
    """Store the copies, once the teacher has agreed to all that might surprise them."""
    warnings = add(db, catalogue, teacher, wanted_copies)
    if warnings:
        consent.require(answer, consent.Question(warnings))
    db.commit()


def add(db: Session, catalogue: Catalogue, teacher: User, wanted_copies: Sequence[WantedCopy]) -> list[Text]:
    """Add the copies, and return the warnings that need consent. The caller asks for it, and commits."""
    class_ids = {wanted.school_class.id for wanted in wanted_copies}
    rights.require(all(rights.may_teach(teacher, class_id) for class_id in class_ids))
    locking.lock_classes(db, class_ids)  # Of two tabs, the second then sees the copies of the first.
    earlier_work = {class_id: finding.of_class(db, class_id) for class_id in class_ids}
    # Adding marked work compares it with all that its class has, which is quickest before the practice is there.
    wanted_copies = sorted(wanted_copies, key=lambda wanted: not wanted.original.assignment.is_marked)
    added = [_add_one(db, catalogue, wanted) for wanted in wanted_copies]
    warnings = []
    for wanted, (assignment, sealing_warnings) in zip(wanted_copies, added, strict=True):
        if sum(other.school_class is wanted.school_class for other in wanted_copies) > 1:
            # What marked work closes or gives away is known only once all its neighbours are there.
            sealing_warnings = side_effects.of_sealing(db, catalogue, assignment)
        own_warnings = _warnings(wanted, assignment, earlier_work[wanted.school_class.id])
        warnings += [wanted.about(warning) for warning in (*own_warnings, *sealing_warnings)]
    return warnings


def _add_one(db: Session, catalogue: Catalogue, wanted: WantedCopy) -> tuple[Assignment, list[Text]]:
    try:
        if not wanted.original.parts:
            raise RefusedError(say("None of its exercises can be copied."))
        assignment = _unstored_copy(wanted)
        if wanted.is_for_whole_class:
            assignment.audience = Audience.CLASS
        elif assignment.audience is Audience.GROUPS:
            chosen = _groups_named(db, wanted.school_class, wanted.original.group_names)
            assignment.chosen_groups = [ChosenGroup(group_id=group.id) for group in chosen]
        warnings = editing.add(db, catalogue, wanted.school_class, assignment)
    except RefusedError as refusal:
        raise RefusedError(wanted.about(refusal.text)) from refusal
    _copy_rubrics(db, wanted.original, assignment)
    return assignment, warnings


def _unstored_copy(wanted: WantedCopy) -> Assignment:
    source = wanted.original.assignment
    assignment = Assignment(is_marked=source.is_marked, **{name: getattr(source, name) for name in editing.SETTINGS})
    assignment.opens_at = wanted.times.opens_at
    assignment.deadline = wanted.times.deadline
    assignment.late_until = wanted.times.late_until
    for position, part in enumerate(wanted.original.parts):
        revision_id = None if wanted.takes_present_versions else part.revision_id
        assignment.parts.append(Part(slug=part.slug, position=position, weight=part.weight, revision_id=revision_id))
    if sitting := sitting_of(source):
        Sitting(
            assignment=assignment,
            minutes=sitting.minutes,
            holds_scores=sitting.holds_scores,
            draws_subject=sitting.draws_subject and len(assignment.parts) > 1,
        )
    return assignment


def _groups_named(db: Session, school_class: SchoolClass, group_names: Sequence[str]) -> list[Group]:
    """Return a class's groups of these names. Those that it lacks are added, with nobody in them."""
    by_name = {names.fold(group.name): group for group in groups.of_class(db, school_class.id)}
    for name in group_names:
        if names.fold(name) in by_name:
            continue
        if len(by_name) >= groups.MAX_GROUPS:
            raise RefusedError(say("A class may have %(most)s groups at most.", most=groups.MAX_GROUPS))
        by_name[names.fold(name)] = Group(class_id=school_class.id, name=name)
        db.add(by_name[names.fold(name)])
    db.flush()
    return [by_name[names.fold(name)] for name in group_names]


def _copy_rubrics(db: Session, original: Original, assignment: Assignment) -> None:
    """Removed items are copied too, since a question with no row at all would go back to its author's rubric."""
    query = select(RubricRow).filter_by(assignment_id=original.assignment.id).where(RubricRow.slug.in_(original.slugs))
    for row in db.scalars(query).all():
        values = {column.name: getattr(row, column.name) for column in RubricRow.__table__.columns}
        db.add(RubricRow(**values | {"assignment_id": assignment.id}))


def _warnings(wanted: WantedCopy, assignment: Assignment, earlier_work: Sequence[Assignment]) -> list[Text]:
    original = wanted.original
    warnings = []
    if alike := original.alike_among(earlier_work):
        warnings.append(already_there(alike))
    if is_over(assignment, now()):
        warnings.append(
            say("With these dates it is closed already: no work will count, and what it reveals at the close shows.")
        )
    if original.audience_note and not wanted.is_for_whole_class:
        warnings.append(original.audience_note)
    return warnings + original.losses


def already_there(alike: Sequence[Assignment]) -> Text:
    """Warn that a class has these assignments, which are like the one that is to be copied."""
    titles = joined(assignment.title for assignment in alike)
    return say("This class already has work with this title or these exercises: %(titles)s.", titles=titles)
