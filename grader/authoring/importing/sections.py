"""Section files of pyodide-mkdocs-theme and CodEx."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring.importing import places, scripts
from grader.authoring.importing.collection import MAX_TEXT, Collection
from grader.authoring.importing.material import Found, Material
from grader.i18n import Text, say
from grader.sandbox.protocol import Sandbox

MAX_INCLUSIONS = 60
_HEADER = re.compile(r"^#[ \t-]*(?:PYODIDE|PMT) *: *(\w+)[ \t-]*#?[ \t]*$\n?", re.MULTILINE)
_INCLUSION = re.compile(
    r"^([ \t]*)## *\{\{ *(?:\[(\w+)\])? *([^:|\n]*?) *((?::[^|\n]*?)+)(\|.*?)? *\}\}.*", re.MULTILINE
)
_WORD = r"""(?:"([^"]*)"|'([^']*)'|(\w+))"""
_REPLACEMENT = re.compile(rf"\| *{_WORD} *-> *{_WORD}")
_RUN = ("env", "code", "corr", "tests", "secrets", "post")
_REMARKS = ("REM", "VIS_REM")
_QUOTES = re.compile(r"""\A[rR]?(\"\"\"|''')|(\"\"\"|''')\Z""")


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
        source = self._collection.text(path)
        place = self._collection.place(path, places.line_at(source, source.find(found[0])))
        failure = place.error(say("This inclusion cannot be followed: `%(line)s`", line=found[0].strip()[:200]))
        if self._included > MAX_INCLUSIONS or not present or ("*" not in listed and set(wanted) - present.keys()):
            raise failure
        text = "\n\n".join(self.section(each, target) for each in wanted)
        for groups in _REPLACEMENT.findall(replacements or ""):
            old, new = "".join(groups[:3]), "".join(groups[3:])
            if len(text) + text.count(old) * len(new) > MAX_TEXT:
                raise failure
            text = text.replace(old, new)
        return textwrap.indent(text, indent)


def _sections_left_out(collection: Collection, path: Path) -> Iterator[Text]:
    """Yield a warning for each section that is the site's own or its terminal's, unless another includes it."""
    text = collection.text(path)
    included = {name for inclusion in _INCLUSION.finditer(text) for name in re.findall(r"\w+", inclusion[4])}
    bodies = _sections(text)
    for header in _HEADER.finditer(text):
        if header[1] not in (*_RUN, *_REMARKS, "ignore", *included) and bodies[header[1]].strip():
            warning = say("The section `%(name)s` is left out.", name=header[1])
            yield places.at(collection, path, places.line_at(text, header.start()), warning)


def _readings(sandbox: Sandbox, collection: Collection, files: scripts.Files) -> Iterator[Material]:
    script = _Script(collection, files.script)
    env, code, corr, tests, secrets, post = map(script.section, _RUN)
    quoted_remarks = (script.section(name).strip() for name in _REMARKS)
    parts = scripts.Parts(
        preamble=env,
        starter=code,
        solution=corr or collection.text(files.correction),
        public=tests,
        secret=secrets or collection.text(files.tests),
        last=post,
        remarks="\n\n".join(_QUOTES.sub("", remark) for remark in quoted_remarks),
        warnings=tuple(_sections_left_out(collection, files.script)),
    )
    return scripts.readings(sandbox, collection, files, parts)


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    """Yield the section files of a folder. One with no section for the student only draws something on its page."""
    for path in collection.folders[folder]:
        if path.suffix == ".py" and _sections(collection.glance(path)).keys() & {"code", "corr", "tests", "secrets"}:
            files = scripts.Files.around(collection, path)
            yield Found(path, partial(_readings, sandbox, collection, files), (path,), files.companions)
