"""What e-nsi folders and section files have in common: scripts of assertions, and a page."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import examples, file_names, pages, prose
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.model import ExerciseError
from grader.i18n import Text, say
from grader.sandbox.protocol import Sandbox

# What pyodide-mkdocs-theme gives to every script.
_PROVIDED = {
    "auto_run": "def auto_run(function):\n    function()\n",
    "terminal_message": "def terminal_message(key, *message, **style):\n    print(*message)\n",
}
_SECTIONS = {
    "public_tests.py": 'section(text("Tests publics", en="Public tests"){points})\nshow_tests("public_tests.py")\n',
    "secret_tests.py": 'section(text("Tests secrets", en="Secret tests"))\nhide_tests("secret_tests.py")\n',
}


@dataclass(frozen=True)
class Files:
    """The source files of an exercise. All but `script` may be absent."""

    script: Path
    correction: Path | None
    tests: Path | None
    page: Path | None
    remarks: tuple[Path, ...]

    @staticmethod
    def around(collection: Collection, script: Path) -> "Files":
        def companion(*endings: str) -> Path | None:
            folders = [script.parent, *hidden_folders(collection, script.parent)]
            return collection.first(*(folder / (script.stem + ending) for folder in folders for ending in endings))

        remarks = tuple(filter(None, [companion("_REM.md"), companion("_VIS_REM.md")]))
        page = pages.find(collection, script)
        return Files(script, companion("_corr.py", "_corr.txt"), companion("_test.py"), page, remarks)

    @property
    def companions(self) -> tuple[Path, ...]:
        return tuple(filter(None, [self.correction, self.tests, self.page, *self.remarks]))


@dataclass(frozen=True)
class Parts:
    """The code of an exercise, by its role."""

    preamble: str
    starter: str
    solution: str
    public: str
    secret: str
    # The code that runs after the tests.
    last: str = ""
    remarks: str = ""
    warnings: tuple[Text, ...] = ()


def hidden_folders(collection: Collection, folder: Path) -> list[Path]:
    subfolders = (other for other in collection.folders if other.parent == folder)
    return [subfolder for subfolder in subfolders if file_names.HIDDEN_FOLDER.fullmatch(subfolder.name)]


def _expressions(node: ast.expr, lists: dict[str, list[str]]) -> list[str]:
    if isinstance(node, ast.List | ast.Tuple):
        return [each for member in node.elts for each in _expressions(member, lists)][:10_000]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _expressions(node.left, lists) + _expressions(node.right, lists)
    if isinstance(node, ast.Name):
        return lists.get(node.id, [])
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _as_assertions(tests: str) -> str:
    """A `benchmark` list checks nothing when its file is run. What follows it only reports on it."""
    lists: dict[str, list[str]] = {}
    before: list[tuple[ast.stmt, str]] = []
    for node, text in pycode.statements(tests):
        if isinstance(node, ast.Assign):
            lists |= dict.fromkeys(pycode.binds(node), _expressions(node.value, lists))
        if "benchmark" in lists:
            listed = pycode.names(node)
            kept = [text for each, text in before if not pycode.binds(each) & listed]
            return "\n".join([*kept, *(f"assert {each.strip()}" for each in lists["benchmark"])])
        before.append((node, text))
    return tests


def _asserts(tests: str) -> bool:
    return bool(re.search(r"(?m)^[^#\n]*\bassert\b", tests))


def _with_tests(base: Material, public: str, secret: str) -> Material:
    material = copy.deepcopy(base)
    tests = {"public_tests.py": public, "secret_tests.py": secret}
    tests = {name: text for name, text in tests.items() if re.search(r"(?m)^\s*[^#\s]", text)}
    functions = ["show_tests" if name == "public_tests.py" else "hide_tests" for name in tests]
    # As at the source, the public tests earn nothing where there are secret ones.
    sections = [_SECTIONS[name].format(points=", points=0" if len(tests) > 1 else "") for name in tests]
    imports = f"from grader.cases import {', '.join(sorted(['section', 'text', *functions]))}\n"
    material.texts |= tests | {"cases.py": "\n".join([imports, *sections])}
    code = material.code
    provided = [text for name, text in _PROVIDED.items() if name in code and f"def {name}" not in code]
    material.texts["preamble.py"] = "\n\n".join([*provided, material.texts["preamble.py"]])
    return material


def _without_tests(collection: Collection, files: Files, parts: Parts) -> Material:
    material = Material(warnings=list(parts.warnings))
    material.texts = {"preamble.py": parts.preamble, "starter.py": parts.starter, "solution.py": parts.solution}
    correction, tests = files.correction or files.script, files.tests or files.script
    material.origins = {
        "preamble.py": [files.script, correction],
        "solution.py": [correction, files.script],
        "public_tests.py": [files.script, correction],
        "secret_tests.py": [tests, files.script],
    }
    pages.take(material, collection, files.script, files.page)
    material.settings["hide_preamble"] = bool(parts.preamble.strip())
    prose.add(material, "remarks.md", collection, files.script, parts.remarks)
    for path in files.remarks:
        prose.add(material, "remarks.md", collection, path, collection.text(path))
    return material


def _choices_of_tests(public: str, secret: str, last: str) -> Iterator[tuple[str, str, list[Text]]]:
    """Yield public and secret tests: first all of them, then fewer, with a warning of what is lost."""
    yield public, f"{secret}\n\n{last}".strip(), []
    lost = []
    if last.strip():
        lost.append(say("The `post` section fails here, and was left out."))
        yield public, secret.strip(), lost
    if _asserts(secret) and _asserts(public):
        yield "", secret, [*lost, say("The solution fails the public tests, which were left out.")]


def readings(sandbox: Sandbox, collection: Collection, files: Files, parts: Parts) -> Iterator[Material]:
    if not parts.solution.strip():
        raise ExerciseError(say("It has no solution."))
    base = _without_tests(collection, files, parts)
    folder, module = files.script.parent, files.script.stem
    public, secret = _as_assertions(parts.public), _as_assertions(parts.secret)
    asserts_in_preamble = _asserts(parts.preamble) and (public + secret).strip()
    if _asserts("\n".join((public, secret, parts.last))) or asserts_in_preamble:
        for kept_public, kept_secret, warnings in _choices_of_tests(public, secret, parts.last):
            material = _with_tests(base, kept_public, kept_secret)
            material.take_neighbours(collection, folder, module)
            material.warnings += warnings
            yield material
    elif files.page and ">>>" in base.texts["prompt.md"]:
        base.take_neighbours(collection, folder, module)
        examples.add_cases(sandbox, collection, base, files.page, base.texts["prompt.md"])
        yield base
    else:
        raise ExerciseError(say("It has no tests."))
