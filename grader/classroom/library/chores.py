"""Checks, mutants, publishing and imports: what a teacher asks for, and a worker does behind students' work."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.authoring import mutants
from grader.authoring.check import Checker
from grader.authoring.generation import proposals
from grader.authoring.generation.killing.offers import Offers
from grader.authoring.generation.killing.search import search
from grader.authoring.importing.importer import Imported, Importer, as_archive, unzipped
from grader.authoring.importing.twins import Shelf
from grader.classroom import locking
from grader.classroom.errors import BusyError, RefusedError
from grader.classroom.library import exercise_drafts, own_exercises
from grader.exercise import archives
from grader.exercise.model import Exercise, ExerciseError
from grader.exercise.problems import Problem
from grader.grading.engine import Engine
from grader.i18n import GraderError, Text, say
from grader.sandbox import start
from grader.sandbox.protocol import Sandbox, SandboxError
from grader.store.database import Database
from grader.store.library import Chore, OwnExercise, Purpose
from grader.store.people import User
from grader.store.work import State

# A teacher may have this many chores in the queue.
MAX_WAITING = 20
# Each checker starts a sandbox. The queue needs one, and a reading of the folders another.
_checkers = threading.BoundedSemaphore(2)

# A chore calls this between its steps, with how many are done and their total. It raises if the chore is not wanted.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Finding:
    """What came of one exercise. In an import, `source` is where it was found, and `exercise_id` what it became."""

    source: str
    exercise_id: int | None = None
    problems: tuple[Problem | Text, ...] = ()
    warnings: tuple[Problem | Text, ...] = ()
    summary: Text | None = None
    # The hidden cases that are proposed, on generated inputs.
    offer: proposals.Offer | None = None
    # The cases that kill the mutants which survived. Those mutants are among `problems` too.
    killing: Offers | None = None


_FINDINGS = TypeAdapter(list[Finding])


def findings(chore: Chore | None) -> list[Finding]:
    return _FINDINGS.validate_json(chore.report) if chore and chore.report else []


def latest(db: Session, teacher: User, own: OwnExercise | None) -> Chore | None:
    """Return a teacher's last chore on an exercise or, with no exercise, their last import."""
    query = select(Chore).filter_by(user_id=teacher.id, exercise_id=own.id if own else None)
    return db.scalar(query.order_by(Chore.id.desc()).limit(1))


def _replace_last(db: Session, chore: Chore) -> Chore:
    locking.lock_user(db, chore.user_id)
    is_another = Chore.exercise_id.is_distinct_from(chore.exercise_id)
    waiting = select(func.count()).where(Chore.user_id == chore.user_id, Chore.state == State.PENDING, is_another)
    if db.execute(waiting).scalar_one() >= MAX_WAITING:
        text = say(
            "%(most)s of your exercises are already waiting to be checked. Try again later.",
            most=MAX_WAITING,
        )
        raise BusyError(text)
    db.execute(delete(Chore).filter_by(user_id=chore.user_id, exercise_id=chore.exercise_id))
    db.add(chore)
    db.commit()
    return chore


def ask(db: Session, own: OwnExercise, purpose: Purpose) -> Chore:
    """Ask for an exercise's draft to be checked, tried with mutants, or published."""
    publishing = select(Chore.id).filter_by(exercise_id=own.id, purpose=Purpose.PUBLISH, state=State.PENDING)
    if purpose is not Purpose.PUBLISH and db.scalar(publishing):
        raise RefusedError(say("Your changes are saved. Wait for the end of the publishing that is under way."))
    chore = Chore(user_id=own.teacher_id, purpose=purpose, exercise_id=own.id, version=own.version, name=own.slug)
    chore.archive = exercise_drafts.current(db, own).archive
    return _replace_last(db, chore)


def ask_import(db: Session, teacher: User, name: str, content: bytes) -> Chore:
    """Ask for an uploaded zip, or a single file, to be imported."""
    last_import = latest(db, teacher, None)
    if last_import and last_import.state is State.PENDING:
        raise RefusedError(say("Wait for the end of the import that is under way."))
    try:
        archive = as_archive(content, name)
        archives.opened(archive).close()
    except GraderError as error:
        raise RefusedError(error.text) from error
    return _replace_last(db, Chore(user_id=teacher.id, purpose=Purpose.IMPORT, name=name[:100], archive=archive))


@contextlib.contextmanager
def checker_on(sandbox: Sandbox) -> Iterator[Checker]:
    """Give a checker that shares a sandbox with the students' programs."""
    # A check runs the reference under a second hash seed too, to find results that depend on the order of a set.
    with _checkers, contextlib.closing(start.start(sandbox.name, 1, start.HASH_SEED + 1)) as second_sandbox:
        # It has an engine of its own, or a large import would push out the answer keys that students need.
        yield Checker(Engine(sandbox, cache_size=50), second_sandbox, workers=1)


def _examine(database: Database, checker: Checker, chore: Chore, progress: Progress) -> Finding:
    exercise = own_exercises.exercise_of(chore.name, archives.unpacked(chore.archive))
    if problems := checker.check(exercise):
        return Finding("", problems=tuple(problems))
    warnings = tuple(checker.warnings(exercise))
    if chore.purpose is Purpose.MUTANTS:
        trial = mutants.trial(checker.engine, exercise, progress=progress)
        killing = search(checker, exercise, trial.survivors, progress) if trial.survivors else None
        return Finding("", problems=tuple(trial.problems), warnings=warnings, summary=trial.summary, killing=killing)
    if chore.purpose is Purpose.GENERATE:
        offer = proposals.offer(checker.engine.key(exercise, 0), progress)
        return Finding("", warnings=warnings, summary=offer.summary, offer=offer)
    if chore.purpose is Purpose.CHECK:
        return Finding("", warnings=warnings, summary=say("The exercise passes every check."))
    progress(1, 1)
    with database.begin() as db:
        own_exercises.publish(db, db.get_one(OwnExercise, chore.exercise_id), exercise, chore.version)
    summary = say(
        "Published. Earlier submissions keep their results, and marked work keeps the version that it was set with. "
        "A class's page can regrade both."
    )
    return Finding("", warnings=warnings, summary=summary)


def _shelf_of(database: Database, teacher_id: int) -> Shelf[int]:
    with database.begin() as db:
        owned = db.scalars(select(OwnExercise).filter_by(teacher_id=teacher_id).order_by(OwnExercise.id)).all()
        return Shelf((own.id, own.name, exercise_drafts.files_of(exercise_drafts.current(db, own))) for own in owned)


def _publish_import(database: Database, checker: Checker, own: OwnExercise, imported: Exercise) -> list[Text]:
    """Publish an exercise that was added to the library, and return its problems if it cannot be."""
    exercise = Exercise(str(own.slug), imported.files)
    problems = checker.check(exercise)  # It is checked once more, since its new slug seeds other cases.
    if not problems:
        with database.begin() as db:
            own_exercises.publish(db, db.get_one(OwnExercise, own.id), exercise, own.version)
    return problems


def _shelve(database: Database, checker: Checker, teacher_id: int, shelf: Shelf[int], result: Imported) -> Finding:
    """Put what was imported in a teacher's library, unless it is there already."""
    exercise = result.exercise
    if not exercise:
        return Finding(result.source, problems=result.problems)
    twin = shelf.claim_twin(result)
    warnings = result.warnings + (twin.warnings if twin else ())
    with database.begin() as db:
        # The teacher may have erased the twin since the import began.
        own = db.get(OwnExercise, twin.key) if twin else None
        if own and own.revision_id:
            unchanged = say("It was already among your exercises: nothing has changed.")
            return Finding(result.source, own.id, warnings=warnings, summary=unchanged)
        if own:  # An earlier import was cut short before publishing it.
            exercise = Exercise(own.name, exercise_drafts.files_of(exercise_drafts.current(db, own)))
        else:
            own = own_exercises.add(db, teacher_id, exercise.slug, exercise.files)
    return Finding(result.source, own.id, tuple(_publish_import(database, checker, own, exercise)), warnings)


def _import(database: Database, checker: Checker, chore: Chore, progress: Progress) -> Iterator[Finding]:
    with unzipped(chore.archive, chore.name) as collection:
        importer = Importer(checker, collection)
        shelf = _shelf_of(database, chore.user_id)
        for done, source in enumerate(importer.found):
            progress(done, len(importer.found))
            result = importer.convert(source)
            try:
                yield _shelve(database, checker, chore.user_id, shelf, result)
            except (RefusedError, ExerciseError) as error:
                yield Finding(result.source, problems=(error.text,), warnings=result.warnings)


def perform(database: Database, checker: Checker, chore: Chore, progress: Progress) -> str:
    """Do a chore, and return its report."""
    is_import = chore.purpose is Purpose.IMPORT
    try:
        if is_import:
            report = list(_import(database, checker, chore, progress))
        else:
            report = [_examine(database, checker, chore, progress)]
    except SandboxError:
        raise
    except GraderError as error:
        report = [Finding(chore.name if is_import else "", problems=(error.text,))]
    return _FINDINGS.dump_json(report).decode()
