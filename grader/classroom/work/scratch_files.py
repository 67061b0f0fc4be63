"""The named programs that a user keeps outside any exercise. Their texts are saved as drafts are."""

import io
import itertools
import re
import zipfile
from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import locking, names, rights, versions
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.versions import Edit, Saved
from grader.classroom.work import drafts
from grader.grading import source
from grader.i18n import Text, say
from grader.store.columns import now
from grader.store.consoles import ScratchDraft, ScratchFile
from grader.store.people import User

MAX_FILES = 50
SUFFIX = ".py"
# Windows allows none of these in a file's name.
_UNFIT_CHARACTERS = re.compile(r'[\\/:*?"<>|]')


def of_user(db: Session, user: User) -> list[ScratchFile]:
    files = db.scalars(select(ScratchFile).filter_by(user_id=user.id))
    return sorted(files, key=lambda file: (names.fold(file.name), file.name))


def own(db: Session, user: User, file_id: int) -> ScratchFile:
    file = db.get(ScratchFile, file_id)
    if not file:
        raise NotFoundError
    rights.require(rights.may_use_scratch_file(user, file) and rights.may_read_scratch_files(user))
    return file


def _stem_of(typed: str) -> str:
    """Return a name without its suffix, as any system could store it."""
    stem = re.sub(r"(?i)\.py$", "", names.tidy(typed))
    return _UNFIT_CHARACTERS.sub("-", stem).strip(". ")


def _new_name(typed: str, others: Collection[ScratchFile]) -> str:
    """Return a typed name with its suffix, or refuse it."""
    name = names.clean(_stem_of(typed)) + SUFFIX
    if any(other.name.casefold() == name.casefold() for other in others):
        raise RefusedError(say("You already have a file named `%(name)s`. Choose another name.", name=name))
    return name


def free_name(wanted: str, others: Collection[ScratchFile]) -> str:
    """Return a name like `wanted` that none of the other files has."""
    stem = _stem_of(wanted)[: names.MAX_NAME - len("-999")]
    if not names.fold(stem):
        stem = "main"
    taken = {other.name.casefold() for other in others}
    candidates = itertools.chain([stem + SUFFIX], (f"{stem}-{number}{SUFFIX}" for number in itertools.count(2)))
    return next(name for name in candidates if name.casefold() not in taken)


def create(db: Session, user: User, typed_name: str, code: str = "", *, may_rename: bool = False) -> ScratchFile:
    """Add a file. With `may_rename`, a name that is taken gets a number, and is not refused."""
    locking.lock_user(db, user.id)
    others = of_user(db, user)
    if len(others) >= MAX_FILES:
        raise RefusedError(say("You can keep %(most)s files. Delete one first.", most=MAX_FILES))
    file = ScratchFile(user_id=user.id, name=(free_name if may_rename else _new_name)(typed_name, others))
    db.add(file)
    db.flush()
    _put(db, file, code, Edit())
    db.commit()
    return file


def rename(db: Session, user: User, file: ScratchFile, typed_name: str) -> None:
    locking.lock_user(db, user.id)
    file.name = _new_name(typed_name, [other for other in of_user(db, user) if other is not file])
    db.commit()


def remove(db: Session, file: ScratchFile) -> None:
    """Delete a file, with its versions and its consoles."""
    db.execute(delete(ScratchFile).filter_by(id=file.id))
    db.commit()


def hand_over(db: Session, giver: User, taker: User) -> None:
    """Give all of one account's files to another, even past the limit on their number. The caller commits."""
    files = of_user(db, taker)
    for file in of_user(db, giver):
        file.user_id, file.name = taker.id, free_name(file.name, files)
        files.append(file)


def versions_of(db: Session, file: ScratchFile) -> list[ScratchDraft]:
    """Return the versions of a file's text, newest first."""
    query = select(ScratchDraft).filter_by(file_id=file.id).order_by(ScratchDraft.id.desc())
    return list(db.scalars(query.options(undefer(ScratchDraft.code))))


def text_of(kept_versions: list[ScratchDraft]) -> str:
    draft = versions.current(kept_versions)
    return draft.code if draft else ""


def _put(db: Session, file: ScratchFile, code: str, edit: Edit) -> Saved:
    if len(code) > drafts.MAX_DRAFT:
        raise RefusedError(source.too_long().text)
    stored = db.scalars(select(ScratchDraft).filter_by(file_id=file.id).order_by(ScratchDraft.id.desc())).all()
    new = ScratchDraft(file_id=file.id, code=code, size=len(code), fingerprint=drafts.fingerprint(code), saved_at=now())
    return versions.save(db, stored, new, edit)


def save(db: Session, user: User, file_id: int, code: str, edit: Edit, replacement: str | None = None) -> Saved:
    """Save what a page holds. A `replacement` then becomes the file's text, and the page's is kept as a version."""
    locking.lock_user(db, user.id)
    file = db.scalar(select(ScratchFile).filter_by(id=file_id))
    if not file or not rights.may_use_scratch_file(user, file):
        raise RefusedError(deleted())
    saved = _put(db, file, code, edit)
    if replacement is not None:
        saved = _put(db, file, replacement, Edit())
    db.commit()
    return saved


def deleted() -> Text:
    """Return what a page is told whose file was deleted elsewhere."""
    return say("This file has been deleted, so its text is no longer saved.")


def as_zip(db: Session, user: User) -> bytes:
    rights.require(rights.may_read_scratch_files(user))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
        for file in of_user(db, user):
            zipped.writestr(file.name, text_of(versions_of(db, file)))
    return stream.getvalue()
