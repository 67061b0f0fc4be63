"""Reads a paper from the files of a folder or a zip, and writes it back as files."""

import json
import keyword
import re
from collections.abc import Mapping
from importlib.util import decode_source

from grader.exercise.archives import composed
from grader.exercise.paper import ANSWERS_FILE, MAIN, Answer, Paper, is_answers_file
from grader.exercise.problems import Place
from grader.i18n import GraderError, Text, say

# A paper has this many files of code at most, and this many characters once it is packed.
MAX_FILES = 20
MAX_LENGTH = 64 * 1024

_MAX_BYTES_PER_CHARACTER = 4
_MAX_NAME = 60
# Tools leave these folders beside a person's work, as they do those whose names start with a dot.
_FOLDERS_OF_TOOLS = frozenset({"__pycache__", "__MACOSX", "venv"})


class FileError(GraderError):
    """One file of a paper cannot be read. `what` says why, without naming its place."""

    def __init__(self, place: Place, what: Text) -> None:
        super().__init__(place.problem(what))
        self.place = place
        self.what = what


def read(files: Mapping[str, bytes], *, is_one_program: bool = False) -> Paper:
    """Return the paper that these files make, given by their paths. Raises GraderError.

    Data files, and what tools leave behind, are passed over. With `is_one_program`, which suits an exercise of one
    file, a lone Python file is the program whatever its name. A lone SQL file always is.
    """
    paths = {composed(path.replace("\\", "/")): content for path, content in files.items()}
    own_files = _unwrapped({path: content for path, content in paths.items() if _may_be_of_paper(path, content)})
    if not own_files:
        raise GraderError(say("There is no `%(main)s` and no `%(answers)s` here.", main=MAIN, answers=ANSWERS_FILE))
    _require_answers_in_place(own_files)
    paper = of_folder(own_files, _main_name(own_files, is_one_program=is_one_program))
    if len(paper.packed()) > MAX_LENGTH:
        raise GraderError(_too_long())
    return paper


def of_folder(files: Mapping[str, bytes], main_name: str | None = MAIN) -> Paper:
    """Return the paper in one folder, whose main file is `main_name`. With None it needs none. Raises FileError."""
    code_files = {
        path: content
        for path, content in files.items()
        if path == main_name or (_is_python(path) and _may_be_of_paper(path, content))
    }
    if main_name and main_name not in code_files:
        raise FileError(Place(main_name), say("This file is missing. It is the one that is loaded."))
    if len(code_files) > MAX_FILES:
        raise FileError(Place(max(code_files)), too_many_files())
    texts = {}
    for path, content in code_files.items():
        if path != main_name:
            _require_importable(path)
        texts[MAIN if path == main_name else path] = _code(path, content)
    return Paper(texts, _answers(files[ANSWERS_FILE]) if ANSWERS_FILE in files else {})


def write(paper: Paper, main_name: str = MAIN) -> dict[str, bytes]:
    """Return the files of a paper by name. Its answers, if it has any, are in `answers.json`."""
    texts = {main_name if name == MAIN else name: text for name, text in paper.files.items()}
    if paper.answers:
        texts[ANSWERS_FILE] = json.dumps(paper.answers, ensure_ascii=False, indent=2) + "\n"
    return {name: text.encode("utf-8", "replace") for name, text in texts.items()}


def is_importable(file: str) -> bool:
    """Say whether `import` can name a file."""
    module = file.removesuffix(".py")
    is_a_name = module.isidentifier() and not keyword.iskeyword(module) and not module.startswith("__")
    return file.endswith(".py") and is_a_name and len(module) <= _MAX_NAME


def cannot_be_imported() -> Text:
    return say(
        "Python cannot import a file of this name. Use letters, digits and `_`, start with a letter, "
        "and end with `.py`."
    )


def too_many_files() -> Text:
    return say("There may be %(most)s files of code at most.", most=MAX_FILES)


def _is_python(path: str) -> bool:
    return path.lower().endswith(".py")


def _may_be_of_paper(path: str, content: bytes) -> bool:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts or any(part.startswith(".") or part in _FOLDERS_OF_TOOLS for part in parts):
        return False
    if parts[-1] == "__init__.py" and not content.strip():
        return False
    return is_answers_file(path) or path.lower().endswith((".py", ".sql"))


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Take away the folders that hold everything else, as zipping a folder adds one."""
    while all("/" in path for path in files) and len({path.partition("/")[0] for path in files}) == 1:
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return files


def _require_answers_in_place(files: Mapping[str, bytes]) -> None:
    """Refuse answers that would be passed over, since the paper would then be graded as if it had none."""
    misplaced = sorted(filter(is_answers_file, files))
    if misplaced and ANSWERS_FILE not in files:
        advice = say("Name this file `%(name)s`, in small letters, and put it in no sub-folder.", name=ANSWERS_FILE)
        raise FileError(Place(misplaced[0]), advice)


def _main_name(files: Mapping[str, bytes], *, is_one_program: bool) -> str | None:
    """Return the file that is loaded, or None if there are only answers."""
    python_files = [path for path in files if _is_python(path)]
    if python_files:
        return python_files[0] if is_one_program and len(python_files) == 1 else MAIN
    queries = [path for path in files if path.lower().endswith(".sql") and path != "database.sql"]
    if len(queries) > 1:
        return "main.sql"
    if queries:
        return queries[0]
    return None if ANSWERS_FILE in files else MAIN


def _require_importable(path: str) -> None:
    if "/" in path:
        advice = say("This file is in a sub-folder. Put it beside `%(main)s`, or remove it.", main=MAIN)
        raise FileError(Place(path), advice)
    if not is_importable(path):
        raise FileError(Place(path), cannot_be_imported())


def _too_long() -> Text:
    return say("The code and the answers may have %(most)s characters in all.", most=MAX_LENGTH)


def _not_text(path: str, content: bytes) -> FileError:
    line = None
    try:
        content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
    return FileError(Place(path, line), say("This file is not UTF-8 text: save it as UTF-8."))


def _require_short(path: str, content: bytes) -> None:
    if len(content) > MAX_LENGTH * _MAX_BYTES_PER_CHARACTER:
        raise FileError(Place(path), _too_long())


def _code(path: str, content: bytes) -> str:
    """Return the text of a file of code, read as Python itself reads one."""
    _require_short(path, content)
    try:
        text = decode_source(content)
        text.encode()
    except (SyntaxError, ValueError, LookupError) as error:
        raise _not_text(path, content) from error
    if "\0" in text:
        raise _not_text(path, content)
    return text


def _answers(content: bytes) -> dict[str, Answer]:
    _require_short(ANSWERS_FILE, content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(ANSWERS_FILE, content) from error
    advice = say('This is not valid JSON. Check its double quotes and its commas, as in `{"q1": "42", "q2": ["yes"]}`.')
    try:
        # An object is read as the tuple of its pairs, which shows a name that is repeated. An array is a list.
        pairs = json.loads(text, object_pairs_hook=tuple) if text.strip() else ()
    except json.JSONDecodeError as error:
        raise FileError(Place(ANSWERS_FILE, error.lineno), advice) from error
    except (ValueError, RecursionError) as error:
        raise FileError(Place(ANSWERS_FILE), advice) from error
    if not isinstance(pairs, tuple):
        advice = say('It must hold one object, with each answer under the name of its question: `{"q1": "42"}`.')
        raise FileError(Place(ANSWERS_FILE, 1), advice)
    answers: dict[str, Answer] = {}
    for name, value in pairs:
        shown_name = _storable(name)[:_MAX_NAME]
        fault = say("`%(name)s` has two answers. Keep one.", name=shown_name) if name in answers else None
        if fault := fault or _wrong_type(shown_name, value):
            raise FileError(_place_of_answer(name, text), fault)
        answers[_storable(name)] = tuple(map(_storable, value)) if isinstance(value, list) else _storable(value or "")
    return answers


def _storable(text: str) -> str:
    """Return a text with plain line ends, and without the characters that JSON can hold and a database cannot."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", re.sub(r"\r\n?", "\n", text))


def _wrong_type(name: str, value: object) -> Text | None:
    """Say what to do about a value that is no answer. `null` is a question left blank."""
    members = value if isinstance(value, list) else [value]
    if value is None or all(isinstance(member, str) for member in members):
        return None
    if isinstance(value, int | float):
        return say(
            'The answer to `%(name)s` must be a text. Put it between double quotes: `"%(value)s"`.',
            name=name,
            value=repr(value)[:_MAX_NAME],
        )
    return say(
        'The answer to `%(name)s` must be a text between double quotes, such as `"[1, 2]"`, '
        'or for a choice a list of such texts: `["1", "2"]`.',
        name=name,
    )


def _place_of_answer(name: str, text: str) -> Place:
    keys = list(re.finditer(rf'"{re.escape(name)}"\s*:', text))
    return Place.at_offset(ANSWERS_FILE, text, keys[-1].start()) if keys else Place(ANSWERS_FILE)
