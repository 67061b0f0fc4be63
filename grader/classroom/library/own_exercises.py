"""A teacher's own exercises: creating, publishing, sharing and erasing them."""

from collections.abc import Mapping

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.authoring.importing.importer import slug_of
from grader.classroom import names, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.library import catalogue, exercise_drafts, space
from grader.classroom.people import colleagues
from grader.exercise import folders
from grader.exercise.model import Exercise, retitled
from grader.i18n import say, verbatim
from grader.store.assignments import Part
from grader.store.library import ExerciseShare, OwnExercise
from grader.store.people import User


def of_teacher(db: Session, teacher: User) -> list[OwnExercise]:
    query = select(OwnExercise).filter_by(teacher_id=teacher.id)
    return list(db.scalars(query.order_by(OwnExercise.name, OwnExercise.id)))


def to_edit(db: Session, teacher: User, exercise_id: int) -> OwnExercise:
    """Return an exercise of which this teacher is the author, or raise NotFoundError."""
    own = db.get(OwnExercise, exercise_id)
    if not own:
        raise NotFoundError
    rights.require(rights.may_edit_exercise(teacher, own))
    return own


def add(db: Session, teacher_id: int, name: str, files: Mapping[str, bytes]) -> OwnExercise:
    """Add an exercise that is not published yet. The caller commits."""
    space.require_room_for_exercise(db, teacher_id)
    own = OwnExercise(teacher_id=teacher_id, name=slug_of(name), title=verbatim(name).to_json())
    db.add(own)
    db.flush()
    own.slug = f"{own.name}~{own.id}"
    exercise_drafts.start(db, own, files)
    return own


def create(db: Session, teacher: User, title: str, files: Mapping[str, bytes]) -> OwnExercise:
    own = add(db, teacher.id, names.clean(title), files)
    db.commit()
    return own


def copy(db: Session, teacher: User, original: Exercise, language: str) -> OwnExercise:
    """Copy an exercise into a teacher's library. Its title says that it is a copy, to tell the two apart."""
    files = dict(original.files)
    title = say("%(title)s (copy)", title=original.title)
    prompt_languages = {
        "prompt.md": "fr" if "prompt.en.md" in files else language,
        "prompt.fr.md": "fr",
        "prompt.en.md": "en",
    }
    for name in files.keys() & prompt_languages.keys():
        files[name] = retitled(original.read(name), title[prompt_languages[name]]).encode()
    return create(db, teacher, original.slug.partition("~")[0], files)


def exercise_of(slug: str, files: Mapping[str, bytes]) -> Exercise:
    """Return the exercise that a draft's files make, with the shared modules that they import."""
    all_files = dict(files)
    folders.add_helpers(all_files)
    return Exercise(slug, all_files)


def publish(db: Session, own: OwnExercise, checked: Exercise, version: int | None) -> None:
    """Give students a revision that has passed its check. The caller commits."""
    space.require_room(db, own.teacher_id)
    catalogue.keep(db, checked)
    own.revision_id = checked.revision
    own.published_version = version
    own.title = checked.title.to_json()


def shared_with(db: Session, own: OwnExercise) -> list[User]:
    query = select(User).join(ExerciseShare, ExerciseShare.teacher_id == User.id)
    return list(db.scalars(query.where(ExerciseShare.exercise_id == own.id).order_by(User.username)))


def share(db: Session, own: OwnExercise, username: str) -> None:
    """Let a colleague assign and copy an exercise."""
    colleague = colleagues.with_username(db, username)
    if colleague.id != own.teacher_id:
        db.merge(ExerciseShare(exercise_id=own.id, teacher_id=colleague.id))
    db.commit()


def unshare(db: Session, own: OwnExercise, username: str) -> None:
    """Withdraw an exercise from a colleague. The assignments and copies that they have made stay."""
    colleague = colleagues.with_username(db, username)
    db.execute(delete(ExerciseShare).filter_by(exercise_id=own.id, teacher_id=colleague.id))
    db.commit()


def remove(db: Session, own: OwnExercise, typed_name: str) -> None:
    """Erase an exercise that no assignment uses. Submissions keep their revisions."""
    if db.scalar(select(Part.slug).filter_by(slug=own.slug).limit(1)):
        raise RefusedError(say("An assignment uses this exercise. Nothing was erased."))
    names.require_typed(typed_name, own.name)
    db.delete(own)
    db.flush()
    space.free(db, own)
    db.commit()
