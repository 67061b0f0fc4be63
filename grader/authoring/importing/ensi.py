"""e-nsi folders and course-site scripts: `exo.py`, `exo_corr.py`, `exo_test.py`."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import file_names, scripts
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.i18n import say
from grader.sandbox.protocol import Sandbox

_HDR = re.compile(r"^#[ -]*HDR[ -]*#[ \t]*$\n?(.*?)^#[ -]*HDR[ -]*#[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_TESTS = re.compile(r"^(?:#+[ -]*tests?\b|assert\b)", re.IGNORECASE | re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|class) +(\w+).*\n(?:[ \t].*\n|\n)*", re.MULTILINE)
_UNINDENTED = re.compile(r"^(?:def|class|for|while|if) [^#\n]*: *\n+[^\s#]", re.MULTILINE)
_ENCODED = {"bksl-nl": "\n", "py-und": "_", "py-str": "*"}
_COMPANION = re.compile(r"(.+)_(corr\.py|corr\.txt|test\.py)")


def _read(collection: Collection, path: Path | None) -> str:
    text = collection.text(path)
    if path and "bksl-nl" in text:
        text = re.sub("|".join(_ENCODED), lambda found: _ENCODED[found[0]], text)
        if _UNINDENTED.search(text):
            raise collection.place(path).error(
                say("It was copied from a web page and has lost its indentation. Use the source.")
            )
    return text + "\n"


def _split(code: str, to_write: set[str]) -> tuple[str, str]:
    """Return the program, and its public tests. A function to write may come after the tests of another."""
    marker = _TESTS.search(code)
    program, tests = (code[: marker.start()], code[marker.start() :]) if marker else (code, "")
    program += "".join(each[0] for each in _DEFINITION.finditer(tests) if each[1] in to_write)
    return program, _DEFINITION.sub(lambda each: "" if each[1] in to_write else each[0], tests)


def _given_constants(starter: str, solution: str) -> list[str]:
    """Return the constants and imports of a starter that its correction leaves out, as corrections often do."""
    defined = pycode.defined(solution)
    return [
        text
        for node, text in pycode.statements(starter)
        if isinstance(node, ast.Assign | ast.Import | ast.ImportFrom) and "..." not in text
        if defined.isdisjoint(pycode.binds(node) | pycode.names(node))
    ]


def _readings(sandbox: Sandbox, collection: Collection, files: scripts.Files) -> Iterator[Material]:
    script = _read(collection, collection.first(files.script))
    correction = _read(collection, files.correction)
    preamble = "\n".join(_HDR.findall(script) or _HDR.findall(correction))
    to_write = {found[1] for found in _DEFINITION.finditer(script) if re.search(r"\.\.\.|\bpass\b", found[0])}
    starter, public = _split(_HDR.sub("", script), to_write)
    solution, tests_in_correction = _split(_HDR.sub("", correction), to_write)
    if solution.strip() and (given := _given_constants(starter, solution)):
        solution = "\n".join(given) + "\n\n" + solution
    parts = scripts.Parts(preamble, starter, solution, public or tests_in_correction, _read(collection, files.tests))
    return scripts.readings(sandbox, collection, files, parts)


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    if file_names.HIDDEN_FOLDER.fullmatch(folder.name):
        return
    folders = [folder, *scripts.hidden_folders(collection, folder)]
    names = [path.name for other in folders for path in collection.folders[other]]
    stems = [found[1] for name in names if (found := _COMPANION.fullmatch(name))]
    if collection.has(folder / "exo.py") and collection.has(folder / "sujet.md"):
        stems.append("exo")
    for stem in dict.fromkeys(stems):
        script, tests, correction = (folder / f"{stem}{ending}.py" for ending in ("", "_test", "_corr"))
        has_own_tests = collection.has(correction) and _TESTS.search(collection.glance(correction))
        files = scripts.Files.around(collection, script)
        # A correction with no starter is left to other formats, unless it has tests and a page without examples.
        has_plain_page = files.page and ">>>" not in collection.glance(files.page)
        if collection.first(script, tests) or (has_own_tests and has_plain_page):
            readings = partial(_readings, sandbox, collection, files)
            yield Found(script, readings, (script, tests, correction), files.companions)
