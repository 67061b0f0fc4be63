"""e-nsi folders and course-site scripts: `exo.py`, `exo_corr.py`, `exo_test.py`."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import scripts
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError
from grader.i18n import say

_HDR = re.compile(r"^#[ -]*HDR[ -]*#[ \t]*$\n?(.*?)^#[ -]*HDR[ -]*#[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_TESTS = re.compile(r"^(?:#+[ -]*tests?\b|assert\b)", re.IGNORECASE | re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|class) +(\w+).*\n(?:[ \t].*\n|\n)*", re.MULTILINE)
_UNINDENTED = re.compile(r"^(?:def|class|for|while|if) [^#\n]*: *\n+[^\s#]", re.MULTILINE)
_ENCODED = {"bksl-nl": "\n", "py-und": "_", "py-str": "*"}
_HIDDEN = re.compile("[0-9a-f]{32}")


def _read(collection: Collection, path: Path | None) -> str:
    text = collection.text(path)
    if path and "bksl-nl" in text:
        text = re.sub("|".join(_ENCODED), lambda found: _ENCODED[found[0]], text)
        if _UNINDENTED.search(text):
            raise ExerciseError(
                say("%(file)s was copied from a web page and has lost its indentation. Use the source.", file=path.name)
            )
    return text + "\n"


def _split(code: str, to_write: set[str]) -> tuple[str, str]:
    """The program, and its public tests. A function to write may come after the tests of another."""
    marker = _TESTS.search(code)
    program, tests = (code[: marker.start()], code[marker.start() :]) if marker else (code, "")
    program += "".join(each[0] for each in _DEFINITION.finditer(tests) if each[1] in to_write)
    return program, _DEFINITION.sub(lambda each: "" if each[1] in to_write else each[0], tests)


def companion(collection: Collection, script: Path, *endings: str) -> Path | None:
    hidden = [each for each in collection.folders if each.parent == script.parent and _HIDDEN.fullmatch(each.name)]
    return collection.first(*(each / (script.stem + end) for each in (script.parent, *hidden) for end in endings))


def remarks(collection: Collection, script: Path) -> list[Path]:
    return [found for ending in ("_REM.md", "_VIS_REM.md") if (found := companion(collection, script, ending))]


def _readings(collection: Collection, script: Path) -> Iterator[Material]:
    starter = _read(collection, collection.first(script))
    solution = _read(collection, companion(collection, script, "_corr.py", "_corr.txt"))
    preamble = "\n".join(_HDR.findall(starter) or _HDR.findall(solution))
    to_write = {each[1] for each in _DEFINITION.finditer(starter) if re.search(r"\.\.\.|\bpass\b", each[0])}
    (starter, public), (solution, in_solution) = (_split(_HDR.sub("", each), to_write) for each in (starter, solution))
    # A correction often leaves out the constants that the starter gives.
    given = [
        text
        for node, text in pycode.statements(starter)
        if isinstance(node, ast.Assign | ast.Import | ast.ImportFrom) and "..." not in text and solution.strip()
        if not pycode.binds(node) & pycode.defined(solution) and not pycode.names(node) & pycode.defined(solution)
    ]
    solution = "\n".join([*given, "\n" * bool(given) + solution])
    secret = _read(collection, companion(collection, script, "_test.py"))
    parts = scripts.Parts(preamble, starter, solution, public or in_solution, secret)
    return scripts.readings(collection, script, parts, remarks(collection, script))


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    hidden = [each for each in collection.folders if each.parent == folder and _HIDDEN.fullmatch(each.name)]
    paths = [path for each in (folder, *hidden) for path in collection.folders[each]]
    stems = [found[1] for path in paths if (found := re.fullmatch(r"(.+)_(corr\.py|corr\.txt|test\.py)", path.name))]
    stems += ["exo"] * all(collection.has(folder / name) for name in ("exo.py", "sujet.md"))
    for stem in () if _HIDDEN.fullmatch(folder.name) else dict.fromkeys(stems):
        script = folder / f"{stem}.py"
        uses = (script, folder / f"{stem}_test.py", folder / f"{stem}_corr.py")
        if collection.first(*uses[:2]):
            yield Found(script, partial(_readings, collection, script), uses)
