"""Bounds the space that one teacher's exercises take, with their earlier versions and all that was published."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.classroom import locking
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store.assignments import Part
from grader.store.consoles import Console
from grader.store.drafts import Draft, ExerciseDraft
from grader.store.library import OwnExercise
from grader.store.work import Regrade, RegradeItem, Revision, Run, Submission

MAX_EXERCISES = 2000
MAX_MEGABYTES = 2000
# Typed text is saved for this much longer, so that a teacher who meets the bound loses nothing.
SPARE_MEGABYTES_FOR_TYPING = 500

_TABLES_THAT_NAME_A_REVISION = (Submission, Run, Console, Part, Regrade, RegradeItem)


def _megabytes_used(db: Session, teacher_id: int) -> float:
    """Both databases know the length of an archive without reading it."""
    owned = select(OwnExercise.id).filter_by(teacher_id=teacher_id)
    in_drafts = select(func.sum(func.length(ExerciseDraft.archive))).where(ExerciseDraft.exercise_id.in_(owned))
    slugs = owned.with_only_columns(OwnExercise.slug)
    in_revisions = select(func.sum(func.length(Revision.archive))).where(Revision.slug.in_(slugs))
    return sum(db.scalar(query) or 0 for query in (in_drafts, in_revisions)) / 1_000_000


def require_room(db: Session, teacher_id: int, *, is_typed: bool = False) -> None:
    """Lock a teacher, and refuse to store more if their exercises have filled their space."""
    locking.lock_user(db, teacher_id)
    spare = SPARE_MEGABYTES_FOR_TYPING if is_typed else 0
    if _megabytes_used(db, teacher_id) >= MAX_MEGABYTES + spare:
        text = say(
            "Your exercises may take %(most)s MB, with their earlier versions. Erase a large one first.",
            most=MAX_MEGABYTES,
        )
        raise RefusedError(text)


def require_room_for_exercise(db: Session, teacher_id: int) -> None:
    require_room(db, teacher_id)
    if db.execute(select(func.count()).where(OwnExercise.teacher_id == teacher_id)).scalar_one() >= MAX_EXERCISES:
        raise RefusedError(say("You may have %(most)s exercises of your own. Erase one first.", most=MAX_EXERCISES))


def free(db: Session, erased: OwnExercise) -> None:
    """Remove what an erased exercise leaves that nobody can use, since no bound counts it now. The caller commits."""
    db.execute(delete(Draft).filter_by(user_id=erased.teacher_id, slug=erased.slug))
    unused_ids = set(db.scalars(select(Revision.id).filter_by(slug=erased.slug)))
    for table in _TABLES_THAT_NAME_A_REVISION:
        if unused_ids:
            unused_ids -= set(db.scalars(select(table.revision_id).where(table.revision_id.in_(unused_ids)).distinct()))
    db.execute(delete(Revision).where(Revision.id.in_(unused_ids)))
