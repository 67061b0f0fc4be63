"""The tasks of a JetBrains Academy course, as its author keeps them.

`task-info.yaml` lists a task's files. They hold the solution, and its placeholders say which pieces the student writes.
"""

import html
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from grader.authoring.importing import file_names, prose, suite_files
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError, imported_names
from grader.i18n import say

_INFO = "task-info.yaml"
_HINT = re.compile(r"""^[ \t]*<div\s+class=["']hint["']([^>]*)>(.*?)</div>""", re.DOTALL | re.MULTILINE)
_HINT_TITLE = re.compile(r"""title=(["'])(.*?)\1""")
_CODE = re.compile(r"<code>([^`\n]+?)</code>")
_STYLE = re.compile(r"<style>.*?</style>", re.DOTALL)
# Only the editor can follow such a link.
_EDITOR_LINK = re.compile(r"\[([^]]*)\]\((?:course|psi_element|tool_window|settings|file)://(?:[^()\n]|\(\))*\)")
_SHORTCUT = re.compile(r"&shortcut:(\w+);")


class _Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Placeholder(_Model):
    offset: NonNegativeInt
    length: NonNegativeInt
    placeholder_text: str = ""


class _File(_Model):
    name: str
    placeholders: list[_Placeholder] = []


class _Task(_Model):
    type: str = "edu"
    custom_name: str = ""
    files: list[_File] = []


def _task(collection: Collection, info: Path) -> _Task:
    try:
        # Every value is read as text: a placeholder may well say `True` or `None`.
        return _Task.model_validate(yaml.load(collection.text(info), yaml.BaseLoader))
    except (yaml.YAMLError, ValidationError) as error:
        mark = getattr(error, "problem_mark", None)
        place = collection.place(info, mark.line + 1 if mark else None)
        raise place.error(say("It does not describe a task's files and placeholders.")) from error


def _with_placeholders(solution: str, placeholders: list[_Placeholder]) -> str | None:
    """Return the starter, or None if the placeholders do not fit. They count in UTF-16, as Java does."""
    units = solution.encode("utf-16-le")
    for placeholder in sorted(placeholders, key=lambda placeholder: placeholder.offset, reverse=True):
        start, end = 2 * placeholder.offset, 2 * (placeholder.offset + placeholder.length)
        if end > len(units):
            return None
        units = units[:start] + placeholder.placeholder_text.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le", errors="replace")


def _folded_hint(hint: re.Match[str]) -> str:
    title = _HINT_TITLE.search(hint[1])
    body = textwrap.indent(textwrap.dedent(hint[2]).strip(), "    ")
    return f'\n??? tip "{title[2] if title else "Hint"}"\n\n{body}\n'


def _as_markdown(words: str) -> str:
    words = _CODE.sub(lambda code: f"`{html.unescape(code[1])}`", _STYLE.sub("", words))
    return _SHORTCUT.sub(r"*\1*", _EDITOR_LINK.sub(r"\1", words))


def _take_statement(material: Material, collection: Collection, folder: Path) -> None:
    page = collection.first(folder / "task.md", folder / "task.html")
    if not page:
        material.warnings.append(say("No statement was found: write one in prompt.md."))
        return
    text = _HINT.sub(_folded_hint, prose.outside_code(collection.text(page), _as_markdown))
    prose.add(material, "prompt.md", collection, page, text)


def _readings(collection: Collection, folder: Path) -> Iterator[Material]:
    task = _task(collection, folder / _INFO)
    scripts = [file for file in task.files if file.name.endswith(".py") and Path(file.name).name != "__init__.py"]
    tests = [folder / file.name for file in scripts if file_names.is_test(Path(file.name))]
    if not tests:
        raise ExerciseError(say("It has no tests. It is a task of the type `%(kind)s`.", kind=task.type[:40]))
    tested = imported_names("\n".join(map(collection.text, tests)))
    candidates = [file for file in scripts if folder / file.name not in tests]
    candidates.sort(key=lambda file: (not file.placeholders, Path(file.name).stem not in tested))
    if not candidates:
        raise ExerciseError(say("It has no solution."))
    main, *others = candidates
    material = Material(task.custom_name, guessed_title=folder.name)
    material.take("solution.py", collection, folder / main.name)
    material.origins["starter.py"] = [folder / main.name]
    if main.placeholders:
        starter = _with_placeholders(material.texts["solution.py"], main.placeholders)
        if starter is None:
            raise ExerciseError(say("A placeholder goes past the end of `%(name)s`.", name=main.name))
        material.texts["starter.py"] = starter
    for file in others:
        if file.placeholders:
            given_solved = say("A student writes one file here, so this one is given, with its placeholders solved.")
            material.warnings.append(collection.place(folder / file.name).problem(given_solved))
    _take_statement(material, collection, folder)
    return suite_files.readings(material, collection, tests, folder / main.name)


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    if collection.has(folder / _INFO):
        yield Found(folder, partial(_readings, collection, folder), (folder / _INFO, *collection.under(folder)))
