"""Checks, mutants, publishing and imports: what a teacher asks for, and a worker does behind students' work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.authoring import mutants
from grader.authoring.check import Checker
from grader.authoring.importing.importer import Importer, unzipped
from grader.classroom import library
from grader.classroom.errors import RefusedError
from grader.exercise import archives
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import GraderError, Text, say
from grader.sandbox.protocol import SandboxError
from grader.store.database import Database
from grader.store.library import Chore, OwnExercise, Purpose
from grader.store.people import User
from grader.store.work import State

# Told how far the work is, between its steps. It raises once the chore is no longer wanted.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Finding:
    source: str
    exercise_id: int | None = None
    problems: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()
    summary: Text | None = None


_FINDINGS = TypeAdapter(list[Finding])


def findings(chore: Chore) -> list[Finding]:
    return _FINDINGS.validate_json(chore.report or "[]")


def latest(db: Session, teacher: User, row: OwnExercise | None) -> Chore | None:
    """Of an exercise, or else the last import."""
    mine = select(Chore).filter_by(user_id=teacher.id, exercise_id=row and row.id)
    return db.scalar(mine.order_by(Chore.id.desc()).limit(1))


def _replace(db: Session, chore: Chore) -> Chore:
    db.execute(delete(Chore).filter_by(user_id=chore.user_id, exercise_id=chore.exercise_id))
    db.add(chore)
    db.commit()
    return chore


def ask(db: Session, row: OwnExercise, purpose: Purpose) -> Chore:
    publishing = select(Chore.id).filter_by(exercise_id=row.id, purpose=Purpose.PUBLISH, state=State.PENDING)
    if purpose is not Purpose.PUBLISH and db.scalar(publishing):
        raise RefusedError(say("Your changes are saved. Wait for the end of the publishing that is under way."))
    chore = Chore(user_id=row.teacher_id, purpose=purpose, exercise_id=row.id, version=row.version, name=row.slug)
    chore.archive = row.draft
    return _replace(db, chore)


def ask_import(db: Session, teacher: User, name: str, archive: bytes) -> Chore:
    running = latest(db, teacher, None)
    if running and running.state is State.PENDING:
        raise RefusedError(say("Wait for the end of the import that is under way."))
    try:
        archives.opened(archive).close()
    except GraderError as error:
        raise RefusedError(error.text) from error
    return _replace(db, Chore(user_id=teacher.id, purpose=Purpose.IMPORT, name=name[:100], archive=archive))


def _examine(database: Database, checker: Checker, chore: Chore, progress: Progress) -> Finding:
    exercise = library.exercise_of(chore.name, archives.unpacked(chore.archive))
    if problems := checker.check(exercise):
        return Finding("", problems=tuple(problems))
    warnings, summary = tuple(checker.warnings(exercise)), say("The exercise passes every check.")
    if chore.purpose is Purpose.MUTANTS:
        trial = mutants.trial(checker.engine, exercise, progress=progress)
        return Finding("", None, tuple(trial.problems), warnings, trial.summary)
    if chore.purpose is Purpose.PUBLISH:
        progress(1, 1)
        with database.begin() as db:
            library.publish(db, db.get_one(OwnExercise, chore.exercise_id), exercise, chore.version)
        summary = say("Published. Earlier submissions keep their results; a class's page can regrade them.")
    return Finding("", None, (), warnings, summary)


def _shelve(database: Database, checker: Checker, teacher_id: int, found: Exercise) -> tuple[int, list[Text]]:
    """Importing again adds nothing. It is checked once more, since its new slug seeds other cases."""
    with database.begin() as db:
        namesakes = db.scalars(select(OwnExercise).filter_by(teacher_id=teacher_id, name=found.slug))
        row = next((each for each in namesakes if library.files_of(each) == found.files), None)
        row = row or library.add(db, teacher_id, found.slug, found.files)
    exercise = Exercise(str(row.slug), found.files)
    problems = checker.check(exercise)
    if not problems:
        with database.begin() as db:
            library.publish(db, db.get_one(OwnExercise, row.id), exercise, row.version)
    return row.id, problems


def _import(database: Database, checker: Checker, chore: Chore, progress: Progress) -> Iterator[Finding]:
    with unzipped(chore.archive, chore.name) as collection:
        importer = Importer(checker, collection)
        for done, found in enumerate(importer.found):
            progress(done, len(importer.found))
            result = importer.convert(found)
            try:
                made, more = (
                    _shelve(database, checker, chore.user_id, result.exercise) if result.exercise else (None, [])
                )
            except (RefusedError, ExerciseError) as error:
                made, more = None, [error.text]
            yield Finding(result.source, made, (*result.problems, *more), result.warnings)


def perform(database: Database, checker: Checker, chore: Chore, progress: Progress) -> str:
    """Returns the report."""
    try:
        if chore.purpose is Purpose.IMPORT:
            found = list(_import(database, checker, chore, progress))
        else:
            found = [_examine(database, checker, chore, progress)]
    except SandboxError:
        raise
    except GraderError as error:
        found = [Finding(chore.name if chore.purpose is Purpose.IMPORT else "", problems=(error.text,))]
    return _FINDINGS.dump_json(found).decode()
