"""What is in a teacher's editor: an exercise's files, kept on the server with their earlier versions."""

import contextlib
import re
from collections.abc import Mapping
from urllib.parse import unquote

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking, versions
from grader.classroom.errors import RefusedError
from grader.classroom.library import space
from grader.classroom.versions import Edit, Saved
from grader.exercise import archives, data_files, folders, markup
from grader.exercise.model import Exercise, ExerciseError, modules_imported_in, text_of
from grader.exercise.paper import MAIN
from grader.i18n import GraderError, say
from grader.store.columns import now
from grader.store.drafts import ExerciseDraft
from grader.store.library import OwnExercise

MAX_FILES = 200
# A larger text file is kept, but not shown in the editor.
MAX_EDITED = 200_000
# Such a file may happen to be valid UTF-8, and an editor would then spoil it.
_BINARY_SUFFIXES = (".bmp", ".db", ".sqlite", ".sqlite3")
_PROMPTS = {"prompt.md", "prompt.fr.md", "prompt.en.md"}
# The editor shows these files and folders first, in this order.
_SHOWN_FIRST = (
    "prompt.md database.sql solution.py solution.sql solution cases.py starter.py starter.sql starter preamble.py"
).split()
# A zip that holds only one of these folders is not wrapped in it.
_OWN_FOLDERS = {"attempts", "solution", "starter"}
# In bytes, of which most file systems allow 255.
_MAX_NAME = 240
_FOLDER_NAME = re.compile(r"[^\W_][\w-]{0,40}|attempts/\w+\.[\w-]{1,60}")
# Windows refuses these in a name, and a downloaded exercise must unpack there too.
_UNFIT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f"*:<>?|]')


def of_exercise(db: Session, own: OwnExercise) -> list[ExerciseDraft]:
    """Return the versions of an exercise's draft, newest first."""
    return list(db.scalars(select(ExerciseDraft).filter_by(exercise_id=own.id).order_by(ExerciseDraft.id.desc())))


def current(db: Session, own: OwnExercise) -> ExerciseDraft:
    draft = versions.current(of_exercise(db, own))
    assert draft, "an exercise is created with a draft, and the current one is never removed"
    return draft


def files_of(draft: ExerciseDraft) -> dict[str, bytes]:
    """Return a version's files, in the order in which the editor shows them."""
    files = archives.unpacked(draft.archive)
    return {name: files[name] for name in sorted(files, key=_place_in_editor)}


def _place_in_editor(name: str) -> tuple[int, bool, str]:
    """In a folder, the main file comes first."""
    top, _slash, below = name.partition("/")
    if top not in _SHOWN_FIRST:
        return len(_SHOWN_FIRST), False, name
    return _SHOWN_FIRST.index(top), below != MAIN, name


def editable(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return the texts of those files that the editor can show."""
    texts = {}
    for name, content in files.items():
        if len(content) <= MAX_EDITED and not is_image(name) and not name.lower().endswith(_BINARY_SUFFIXES):
            with contextlib.suppress(UnicodeDecodeError):
                texts[name] = text_of(content)
    return texts


def file_name(typed: str) -> str:
    """Return the name that a new file gets, which is its own as far as every system allows, or refuse it."""
    folder, slash, name = archives.composed(typed).strip().replace("\\", "/").rpartition("/")
    name = _UNFIT_IN_A_NAME.sub("-", name).lstrip(". ")
    has_fit_folder = not slash or _FOLDER_NAME.fullmatch(folder)
    if not has_fit_folder or len(name.encode()) > _MAX_NAME or not name.lower().endswith(folders.SUFFIXES):
        endings = " ".join(folders.SUFFIXES)
        raise RefusedError(
            say("`%(name)s` needs a simple name that ends in one of: %(endings)s", name=typed[:80], endings=endings)
        )
    return folder + slash + name


def is_image(name: str) -> bool:
    return name.lower().endswith(folders.IMAGE_SUFFIXES)


def reads_images(files: Mapping[str, bytes]) -> bool:
    """Say whether an exercise's programs can open its images."""
    return ".png" in data_files.suffixes_read_by(modules_imported_in(files))


def files_in_upload(name: str, content: bytes) -> dict[str, bytes]:
    """Return the files that an upload brings. A zip may hold one exercise, or only some of its files."""
    if not name.lower().endswith(".zip"):
        return {file_name(name): content}
    try:
        with archives.extracted(content, "upload") as top:
            exercise_folders = list(folders.under(top))
            if len(exercise_folders) > 1:
                raise GraderError(say("This archive must hold one exercise. Import others from the list of exercises."))
            files = folders.read(exercise_folders[0] if exercise_folders else top, within=top)
    except GraderError as error:
        raise RefusedError(error.text) from error
    if not files:
        raise RefusedError(say("This archive holds no file that an exercise can have."))
    top_folders = {name.partition("/")[0] for name in files}
    is_in_one_folder = len(top_folders) == 1 and all("/" in name for name in files)
    if is_in_one_folder and not exercise_folders and not top_folders & _OWN_FOLDERS:
        return {name.partition("/")[2]: content for name, content in files.items()}
    return files


def _version(own: OwnExercise, files: Mapping[str, bytes]) -> ExerciseDraft:
    size = sum(map(len, files.values()))
    if len(files) > MAX_FILES or size > folders.MAX_BYTES:
        raise RefusedError(say("An exercise may have 200 files, of 5 MB in all."))
    fingerprint = versions.fingerprint(piece for name in sorted(files) for piece in (name.encode(), files[name]))
    archive = archives.packed(files)
    return ExerciseDraft(exercise_id=own.id, archive=archive, fingerprint=fingerprint, size=size, saved_at=now())


def _follow_title(own: OwnExercise, files: Mapping[str, bytes]) -> None:
    """Until it is published, an exercise is listed under the title of its draft."""
    if not own.revision_id:
        with contextlib.suppress(ExerciseError):
            own.title = Exercise(own.name, files).title.to_json()


def start(db: Session, own: OwnExercise, files: Mapping[str, bytes]) -> None:
    """Store a new exercise's first draft. The caller commits."""
    db.add(_version(own, files))
    _follow_title(own, files)


def _lock_and_read(db: Session, own: OwnExercise) -> dict[str, bytes]:
    locking.lock_user(db, own.teacher_id)
    db.expire_all()
    return files_of(current(db, own))


def _save(db: Session, own: OwnExercise, files: Mapping[str, bytes], edit: Edit) -> Saved:
    space.require_room(db, own.teacher_id, is_typed=True)
    fingerprint_before = current(db, own).fingerprint
    saved = versions.save(db, of_exercise(db, own), _version(own, files), edit)
    if current(db, own).fingerprint != fingerprint_before:
        own.version += 1
        _follow_title(own, files)
    db.commit()
    return saved


def save_texts(db: Session, own: OwnExercise, texts: Mapping[str, str], edit: Edit) -> Saved:
    """Save the texts of a page's editors. The files that it does not show stay as they are."""
    files = _lock_and_read(db, own)
    stored_texts = editable(files)
    for name, text in texts.items():
        if stored_texts.get(name) != text:  # A file that was not edited keeps its bytes, and so its line ends.
            files[name if name in files else file_name(name)] = text.encode()
    return _save(db, own, files, edit)


def change_files(db: Session, own: OwnExercise, added: Mapping[str, bytes], removed: tuple[str, ...] = ()) -> None:
    """Add, replace or remove files, in a new version."""
    files = _lock_and_read(db, own) | dict(added)
    _save(db, own, {name: content for name, content in files.items() if name not in removed}, Edit())


def add_uploads(db: Session, own: OwnExercise, uploaded: Mapping[str, bytes], images_to_show: list[str]) -> list[str]:
    """Add or replace files in a new version, and put at the end of the prompt those images that no text shows yet.

    Where programs read images, an image is their data, and is not put there. Return the names of those that were.
    """
    files = _lock_and_read(db, own) | dict(uploaded)
    space.require_room(db, own.teacher_id)
    if reads_images(files):
        images_to_show = []
    texts = {name: text for name, text in editable(files).items() if name.endswith(".md")}
    all_text = archives.composed(unquote("\n".join(texts.values())))
    new_images = [name for name in images_to_show if not re.search(rf"[(<\"'/]{re.escape(name)}", all_text)]
    for name in texts.keys() & _PROMPTS if new_images else ():
        paragraphs = [texts[name].rstrip(), *map(markup.image_link, new_images)]
        files[name] = ("\n\n".join(paragraphs) + "\n").encode()
    _save(db, own, files, Edit())
    return new_images


def bring_back(db: Session, own: OwnExercise, version_id: int | None) -> None:
    """Make an earlier version the draft again. The one that it replaces is kept in its turn."""
    _lock_and_read(db, own)
    version = next((version for version in of_exercise(db, own) if version.id == version_id), None)
    if not version:
        raise RefusedError(say("This version is no longer kept. Choose another from the list."))
    _save(db, own, files_of(version), Edit())


def changed_names(version: ExerciseDraft, draft: ExerciseDraft) -> list[str]:
    """Return the names of the files in which a version differs from the draft."""
    ours, theirs = archives.checksums(draft.archive), archives.checksums(version.archive)
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
