"""The chapters that a teacher makes, of any exercises that they may assign."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom import form_values, names, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.exercise.chapters import Chapter
from grader.i18n import say, verbatim
from grader.store.library import ChapterExercise, OwnChapter
from grader.store.people import User

MAX_CHAPTERS = 200
MAX_EXERCISES = 100
# The key of a teacher's chapter is this and its id. No chapter of a folder can have such a name.
_KEY_PREFIX = "~"

_Placed = TypeVar("_Placed", OwnChapter, ChapterExercise)


def key_of(own: OwnChapter) -> str:
    return f"{_KEY_PREFIX}{own.id}"


def is_own(chapter: Chapter) -> bool:
    return chapter.key.startswith(_KEY_PREFIX)


def _as_chapter(own: OwnChapter) -> Chapter:
    return Chapter(key_of(own), verbatim(own.title), tuple(exercise.slug for exercise in own.exercises))


def _rows(db: Session, teacher: User) -> list[OwnChapter]:
    query = select(OwnChapter).filter_by(teacher_id=teacher.id)
    return list(db.scalars(query.order_by(OwnChapter.position, OwnChapter.id)))


def with_folders(db: Session, catalogue: Catalogue, teacher: User) -> list[Chapter]:
    """Return every chapter that a teacher has: their own, in their order, and then those of the folders."""
    return [*map(_as_chapter, _rows(db, teacher)), *catalogue.chapters.values()]


def find(db: Session, catalogue: Catalogue, teacher: User, key: str) -> Chapter:
    """Return a chapter of the folders, or one of this teacher's. Raises NotFoundError."""
    return catalogue.chapters.get(key) or _as_chapter(to_edit(db, teacher, key))


def to_edit(db: Session, teacher: User, key: str) -> OwnChapter:
    chapter_id = form_values.row_id(key.removeprefix(_KEY_PREFIX)) if key.startswith(_KEY_PREFIX) else None
    own = db.get(OwnChapter, chapter_id) if chapter_id else None
    if not own:
        raise NotFoundError
    rights.require(rights.may_edit_chapter(teacher, own))
    return own


def create(db: Session, catalogue: Catalogue, teacher: User, title: str, slugs: Sequence[str] = ()) -> OwnChapter:
    """Add a chapter after the teacher's others."""
    count, last_position = db.execute(
        select(func.count(), func.max(OwnChapter.position)).where(OwnChapter.teacher_id == teacher.id)
    ).one()
    if count >= MAX_CHAPTERS:
        raise RefusedError(say("You may have %(most)s chapters at most.", most=MAX_CHAPTERS))
    own = OwnChapter(teacher_id=teacher.id, title=names.clean(title), position=(last_position or 0) + 1)
    db.add(own)
    add_exercises(db, catalogue, teacher, own, slugs)
    return own


def add_exercises(db: Session, catalogue: Catalogue, teacher: User, own: OwnChapter, slugs: Sequence[str]) -> None:
    """Put exercises at the end of a chapter. Those that it has already keep their places."""
    if unknown := set(slugs) - catalogue.reusable_titles(db, teacher).keys():
        raise RefusedError(say("This exercise is no longer on offer: %(name)s.", name=min(unknown)[:80]))
    present = {exercise.slug for exercise in own.exercises}
    added = [slug for slug in dict.fromkeys(slugs) if slug not in present]
    if len(present) + len(added) > MAX_EXERCISES:
        raise RefusedError(say("A chapter may have %(most)s exercises at most.", most=MAX_EXERCISES))
    own.exercises += [ChapterExercise(slug=slug) for slug in added]
    _number(own.exercises)
    db.commit()


def rename(db: Session, own: OwnChapter, title: str) -> None:
    own.title = names.clean(title)
    db.commit()


def _number(rows: Sequence[_Placed]) -> None:
    for position, row in enumerate(rows):
        row.position = position


def _move(rows: Sequence[_Placed], moved: _Placed, steps: int) -> None:
    others = [row for row in rows if row is not moved]
    others.insert(max(rows.index(moved) + steps, 0), moved)
    _number(others)


def move(db: Session, teacher: User, own: OwnChapter, steps: int) -> None:
    """Move a chapter among its teacher's. A negative number of steps brings it earlier."""
    _move(_rows(db, teacher), own, steps)
    db.commit()


def _exercise_of(own: OwnChapter, slug: str) -> ChapterExercise:
    for exercise in own.exercises:
        if exercise.slug == slug:
            return exercise
    raise RefusedError(say("This exercise is no longer in the chapter."))


def move_exercise(db: Session, own: OwnChapter, slug: str, steps: int) -> None:
    _move(own.exercises, _exercise_of(own, slug), steps)
    db.commit()


def remove_exercise(db: Session, own: OwnChapter, slug: str) -> None:
    own.exercises.remove(_exercise_of(own, slug))
    db.commit()


def remove(db: Session, own: OwnChapter, typed_title: str) -> None:
    """Erase a chapter. Its exercises stay, and so do the assignments that were made from it."""
    names.require_typed(typed_title, own.title)
    db.delete(own)
    db.commit()
