"""The cases that a trial of mutants offers: which can still be added to the draft, and adding one."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.authoring.generation.killing.cases_file import CasesFile
from grader.authoring.generation.killing.offers import Offers
from grader.classroom import locking
from grader.classroom.errors import RefusedError
from grader.classroom.library import chores, exercise_drafts, own_exercises
from grader.exercise.model import Exercise, ExerciseError
from grader.grading.teacher_code import CASES_FILE
from grader.i18n import say
from grader.store.library import OwnExercise
from grader.store.people import User


@dataclass(frozen=True)
class OffersOnDraft:
    """The offers of the last trial, beside the draft as it now stands."""

    offers: Offers
    # The names of the cases that `cases.py` has.
    added: frozenset[str]
    # Whether the draft's code is still what was searched, but for added cases.
    still_hold: bool


def on_draft(offers: Offers, draft: Exercise | None) -> OffersOnDraft:
    """Compare offers with the draft, which is None if its files make no exercise."""
    if not draft:
        return OffersOnDraft(offers, frozenset(), still_hold=False)
    cases_file = CasesFile(draft.read(CASES_FILE))
    added = frozenset(case.name for case in offers.cases if cases_file.has(case.new_case.line))
    return OffersOnDraft(offers, added, still_hold=offers.places_in(draft, cases_file) is not None)


def add(db: Session, teacher: User, own: OwnExercise, name: str) -> bool:
    """Add the offered case of that name to the draft's `cases.py`. Return False if it was there already."""
    locking.lock_user(db, own.teacher_id)
    db.expire_all()
    outdated = RefusedError(
        say("Your text is saved, but the case was not added, since the exercise has changed. Try mutants again.")
    )
    try:
        draft = own_exercises.exercise_of(str(own.slug), exercise_drafts.files_of(exercise_drafts.current(db, own)))
    except ExerciseError as error:
        raise outdated from error
    if name in CasesFile(draft.read(CASES_FILE)).fingerprints:
        db.rollback()  # This lets go of the lock.
        return False
    offers = next(iter(chores.findings(chores.latest(db, teacher, own))), chores.Finding("")).killing
    case = next((case for case in offers.cases if case.name == name), None) if offers else None
    source = offers.source_with(case, draft) if offers and case else None
    if source is None:
        raise outdated
    exercise_drafts.change_files(db, own, {CASES_FILE: source.encode()})
    return True
