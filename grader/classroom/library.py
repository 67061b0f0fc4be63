"""A teacher's own exercises: their drafts, and what is published."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.authoring.importing.importer import slug_of
from grader.classroom import catalogue, names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError, text_of
from grader.i18n import GraderError, say, verbatim
from grader.store.assignments import Part
from grader.store.library import OwnExercise
from grader.store.people import User

MAX_FILES, MAX_EDITED = 200, 200_000
_FIRST = ("prompt.md", "solution.py", "cases.py", "starter.py", "preamble.py")


@dataclass(frozen=True)
class Edit:
    """What the page `editor` sends, which last saw the draft at `version`, or replaces `any`."""

    version: str
    editor: str
    texts: Mapping[str, str]


def of_teacher(db: Session, teacher: User) -> list[OwnExercise]:
    return list(db.scalars(select(OwnExercise).filter_by(teacher_id=teacher.id).order_by(OwnExercise.name, "id")))


def own(db: Session, teacher: User, exercise_id: int) -> OwnExercise:
    found = db.get(OwnExercise, exercise_id)
    if not found or found.teacher_id != teacher.id:
        raise NotFoundError
    return found


def add(db: Session, teacher_id: int, name: str, files: Mapping[str, bytes]) -> OwnExercise:
    row = OwnExercise(teacher_id=teacher_id, name=slug_of(name), title=verbatim(name).to_json(), draft=b"")
    db.add(row)
    db.flush()
    row.slug = f"{row.name}~{row.id}"
    _store(row, files)
    return row


def create(db: Session, teacher: User, title: str, files: Mapping[str, bytes]) -> OwnExercise:
    row = add(db, teacher.id, names.clean(title), files)
    db.commit()
    return row


def files_of(row: OwnExercise) -> dict[str, bytes]:
    files = archives.unpacked(row.draft)
    return {name: files[name] for name in (*_FIRST, *sorted(files)) if name in files}


def editable(files: Mapping[str, bytes]) -> dict[str, str]:
    texts = {}
    for name, content in files.items():
        if len(content) <= MAX_EDITED and not name.lower().endswith(folders.IMAGE_SUFFIXES):
            with contextlib.suppress(UnicodeDecodeError):
                texts[name] = text_of(content)
    return texts


def exercise_of(slug: str, files: Mapping[str, bytes]) -> Exercise:
    whole = dict(files)
    folders.add_helpers(whole)
    return Exercise(slug, whole)


def _store(row: OwnExercise, files: Mapping[str, bytes]) -> None:
    if len(files) > MAX_FILES or sum(map(len, files.values())) > folders.MAX_BYTES:
        raise RefusedError(say("An exercise may have 200 files, of 5 MB in all."))
    row.draft = archives.packed(files)
    if not row.revision_id:
        with contextlib.suppress(ExerciseError):
            row.title = Exercise(row.name, files).title.to_json()


def file_name(typed: str) -> str:
    name = typed.strip().replace("\\", "/")
    if not re.fullmatch(r"([^\W_][\w-]{0,40}/)?\w[\w .()-]{0,100}", name) or not name.lower().endswith(
        folders.SUFFIXES
    ):
        endings = " ".join(folders.SUFFIXES)
        raise RefusedError(
            say("`%(name)s` needs a simple name that ends in one of: %(endings)s", name=name[:80], endings=endings)
        )
    return name


def uploaded(row: OwnExercise, name: str, content: bytes) -> Mapping[str, bytes | None]:
    """The changes that it makes. A zip that holds one exercise takes the place of every file."""
    if not name.lower().endswith(".zip"):
        return {file_name(name): content}
    try:
        with archives.extracted(content, "upload") as top:
            found = list(folders.under(top))
            if len(found) != 1:
                raise GraderError(say("This archive must hold one exercise. Import others from the list of exercises."))
            return {**dict.fromkeys(files_of(row)), **folders.read(found[0], within=top)}
    except GraderError as error:
        raise RefusedError(error.text) from error


def save(db: Session, row: OwnExercise, edit: Edit, changes: Mapping[str, bytes | None]) -> None:
    """`changes` come after the edit, and None removes a file."""
    before = files_of(row)
    shown = editable(before)
    edited = {name: text.encode() for name, text in edit.texts.items() if shown.get(name) != text}
    after = {name: content for name, content in {**before, **edited, **changes}.items() if content is not None}
    if after == before:
        return
    if edit.version not in (str(row.version), "any") and edit.editor != row.editor:
        raise RefusedError(say("This exercise was changed in another tab. Save again to replace that with this page."))
    for name in edited.keys() - before.keys():
        file_name(name)
    _store(row, after)
    row.version, row.editor = row.version + 1, edit.editor[:40]
    db.commit()


def publish(db: Session, row: OwnExercise, checked: Exercise, version: int | None) -> None:
    catalogue.keep(db, checked)
    row.revision_id, row.published_version, row.title = checked.revision, version, checked.title.to_json()


def remove(db: Session, row: OwnExercise, confirmation: str) -> None:
    """Submissions keep their revisions."""
    if db.scalar(select(Part.slug).filter_by(slug=row.slug).limit(1)):
        raise RefusedError(say("An assignment uses this exercise. Nothing was erased."))
    if names.key(confirmation) != names.key(row.name):
        raise RefusedError(say("To erase, type the name as it is shown. Nothing was erased."))
    db.delete(row)
    db.commit()
