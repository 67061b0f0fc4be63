"""Section files of pyodide-mkdocs-theme and CodEx."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring.importing import ensi, scripts
from grader.authoring.importing.collection import MAX_TEXT, Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError
from grader.i18n import say

MAX_INCLUSIONS = 60
_HEADER = re.compile(r"^#[ \t-]*(?:PYODIDE|PMT) *: *(\w+)[ \t-]*#?[ \t]*$\n?", re.MULTILINE)
_INCLUSION = re.compile(
    r"^([ \t]*)## *\{\{ *(?:\[(\w+)\])? *([^:|\n]*?) *((?::[^|\n]*?)+)(\|.*?)? *\}\}.*", re.MULTILINE
)
_WORD = r"""(?:"([^"]*)"|'([^']*)'|(\w+))"""
_REPLACEMENT = re.compile(rf"\| *{_WORD} *-> *{_WORD}")
_RUN = ("env", "code", "corr", "tests", "secrets", "post")


def _sections(text: str) -> dict[str, str]:
    _, *pieces = _HEADER.split(text)
    found: dict[str, str] = {}
    for name, body in zip(pieces[::2], pieces[1::2], strict=True):
        found[name] = found.get(name, "") + body
    return found


class _Script:
    def __init__(self, collection: Collection, path: Path) -> None:
        self._collection, self._path, self._included = collection, path, 0

    def section(self, name: str, path: Path | None = None) -> str:
        path = path or self._path
        text = _sections(self._collection.text(path)).get(name, "")
        return _INCLUSION.sub(partial(self._include, path), text).strip("\n")

    def _target(self, path: Path, origin: str | None, name: str) -> Path | None:
        if not name:
            return self._path if origin == "py" else path
        folders = self._collection.upwards(self._path if origin else path)
        return self._collection.first(*(each / f"{name.removesuffix('.py')}.py" for each in folders))

    def _include(self, path: Path, found: re.Match[str]) -> str:
        indent, origin, name, listed, replacements = found.groups()
        target, wanted = self._target(path, origin, name), _RUN if "*" in listed else re.findall(r"\w+", listed)
        present = _sections(self._collection.text(target))
        self._included += 1
        failure = ExerciseError(say("This inclusion cannot be followed: `%(line)s`", line=found[0].strip()[:200]))
        if self._included > MAX_INCLUSIONS or not present or ("*" not in listed and set(wanted) - present.keys()):
            raise failure
        text = "\n\n".join(self.section(each, target) for each in wanted)
        for groups in _REPLACEMENT.findall(replacements or ""):
            old, new = "".join(groups[:3]), "".join(groups[3:])
            if len(text) + text.count(old) * len(new) > MAX_TEXT:
                raise failure
            text = text.replace(old, new)
        return textwrap.indent(text, indent)


def _readings(collection: Collection, path: Path) -> Iterator[Material]:
    script = _Script(collection, path)
    env, code, corr, tests, secrets, post = map(script.section, _RUN)
    corr = corr or collection.text(ensi.companion(collection, path, "_corr.py"))
    secrets = secrets or collection.text(ensi.companion(collection, path, "_test.py"))
    quoted = (script.section(name).strip() for name in ("REM", "VIS_REM"))
    remarks = "\n\n".join(re.sub(r"""\A[rR]?(\"\"\"|''')|(\"\"\"|''')\Z""", "", each) for each in quoted)
    parts = scripts.Parts(env, code, corr, tests, secrets, post, remarks)
    return scripts.readings(collection, path, parts, ensi.remarks(collection, path))


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    """A file with no section for the student only draws something on its page."""
    for path in collection.folders[folder]:
        if path.suffix == ".py" and _sections(collection.glance(path)).keys() & {"code", "corr", "tests", "secrets"}:
            yield Found(path, partial(_readings, collection, path), (path,))
