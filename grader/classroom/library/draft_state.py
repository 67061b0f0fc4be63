"""What is known of an exercise's draft as it now stands: whether it is published, and what is wrong with it."""

from dataclasses import dataclass

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from grader.authoring import proofreading
from grader.classroom.library import chores, exercise_drafts, killing_cases, own_exercises
from grader.exercise import archives
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import Text
from grader.store.library import Chore, OwnExercise
from grader.store.people import User
from grader.store.work import Revision, State

# A translation is compared with this many revisions at most.
_MAX_FORERUNNERS = 30


@dataclass(frozen=True)
class DraftState:
    """The findings on a draft. They come from reading its files, and from the last check if that was of this draft."""

    is_published: bool
    # The last check, trial of mutants or publishing that was asked for.
    chore: Chore | None
    is_checking: bool
    problems: tuple[Text, ...]
    warnings: tuple[Text, ...]
    summary: Text | None
    # Whether the last check was of an earlier draft, and what it found then, which may have been corrected since.
    is_check_outdated: bool
    earlier_problems: tuple[Text, ...]
    earlier_warnings: tuple[Text, ...]
    # The mutants that survived, with the cases that kill them. They are in neither list of problems.
    killing: killing_cases.OffersOnDraft | None


def of_exercise(db: Session, teacher: User, own: OwnExercise) -> DraftState:
    problems: list[Text] = []
    warnings: list[Text] = []
    is_published = own.published_version == own.version
    exercise: Exercise | None = None
    try:
        exercise = own_exercises.exercise_of(str(own.slug), exercise_drafts.files_of(exercise_drafts.current(db, own)))
        warnings += proofreading.warnings(exercise, _forerunners(db, own, exercise))
        is_published |= exercise.revision == own.revision_id  # A change may have been undone.
    except ExerciseError as error:
        problems.append(error.text)

    chore = chores.latest(db, teacher, own)
    is_checking = chore is not None and chore.state is State.PENDING
    is_check_outdated = chore is not None and not is_checking and chore.version != own.version
    finding = next(iter(chores.findings(chore)), chores.Finding(""))
    # The check reads the files too, so it repeats what was found above.
    already_said = {said.en for said in (*problems, *warnings)}
    killing = killing_cases.on_draft(finding.killing, exercise) if finding.killing else None
    if finding.killing:
        already_said |= {survivor.en for survivor in finding.killing.problems}
    checked_problems = tuple(problem for problem in finding.problems if problem.en not in already_said)
    checked_warnings = tuple(warning for warning in finding.warnings if warning.en not in already_said)
    if is_check_outdated:
        return DraftState(
            is_published,
            chore,
            is_checking=False,
            problems=tuple(problems),
            warnings=tuple(warnings),
            summary=None,
            is_check_outdated=True,
            earlier_problems=checked_problems,
            earlier_warnings=checked_warnings,
            killing=killing,
        )
    return DraftState(
        is_published,
        chore,
        is_checking,
        (*problems, *checked_problems),
        (*warnings, *checked_warnings),
        finding.summary,
        is_check_outdated=False,
        earlier_problems=(),
        earlier_warnings=(),
        killing=killing,
    )


def _forerunners(db: Session, own: OwnExercise, exercise: Exercise) -> list[Exercise]:
    """Return the revisions with which to compare a translated prompt, oldest first.

    They are the exercise's own, and those of its original: a copy keeps the name of the exercise that it came from.
    """
    if exercise.file_for("prompt", "fr") == exercise.file_for("prompt", "en"):
        return []
    same_name = or_(Revision.slug == own.name, Revision.slug.startswith(f"{own.name}~"))
    newest_first = select(Revision.slug, Revision.archive).where(same_name).order_by(Revision.created_at.desc())
    rows = db.execute(newest_first.limit(_MAX_FORERUNNERS)).all()
    return [Exercise(slug, archives.unpacked(archive)) for slug, archive in reversed(rows)]
