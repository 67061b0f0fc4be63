"""Hidden cases on generated inputs: a chore proposes them, and the teacher adds those that they choose to the draft."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from grader.authoring.generation import proposals
from grader.classroom import locking
from grader.classroom.errors import RefusedError
from grader.classroom.library import chores, exercise_drafts
from grader.exercise.model import text_of
from grader.i18n import say
from grader.store.library import Chore, OwnExercise, Purpose
from grader.store.people import User


def current_chore(db: Session, teacher: User, own: OwnExercise) -> Chore | None:
    """Return the chore that generates inputs for the draft as it is now, if there is one."""
    chore = chores.latest(db, teacher, own)
    return chore if chore and chore.purpose is Purpose.GENERATE and chore.version == own.version else None


def add(db: Session, teacher: User, own: OwnExercise, chore_id: int | None, numbers: Collection[int]) -> int:
    """Add to the draft's `cases.py` the proposals of a chore that have these numbers, and return how many."""
    locking.lock_user(db, own.teacher_id)
    db.expire_all()
    chore = current_chore(db, teacher, own)
    offers = [finding.offer for finding in chores.findings(chore) if finding.offer]
    if not chore or chore.id != chore_id or not offers:
        raise RefusedError(say("Nothing was added, since the exercise or its proposed cases have changed meanwhile."))
    chosen = [proposal for number, proposal in enumerate(offers[0].proposals, start=1) if number in numbers]
    if not chosen:
        raise RefusedError(say("Tick at least one case."))
    source = text_of(exercise_drafts.files_of(exercise_drafts.current(db, own))["cases.py"])
    exercise_drafts.change_files(db, own, {"cases.py": proposals.with_cases(source, chosen, offers[0].points).encode()})
    return len(chosen)
