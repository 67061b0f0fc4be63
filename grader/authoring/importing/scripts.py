"""What e-nsi folders and section files have in common: scripts of assertions, and a page."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import pages, prose
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.model import ExerciseError
from grader.i18n import say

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
class Parts:
    preamble: str
    starter: str
    solution: str
    public: str
    secret: str
    last: str = ""
    remarks: str = ""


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
    tests = dict(zip(_SECTIONS, (public, secret), strict=True))
    tests = {name: text for name, text in tests.items() if re.search(r"(?m)^\s*[^#\s]", text)}
    used = ", ".join(
        sorted(["section", "text", *({"public_tests.py": "show_tests"}.get(n, "hide_tests") for n in tests)])
    )
    # As at the source, the public tests alone earn nothing.
    sections = [_SECTIONS[name].format(points=", points=0" * (len(tests) > 1)) for name in tests]
    material.texts |= tests | {"cases.py": "\n".join([f"from grader.cases import {used}\n", *sections])}
    provided = [
        text for name, text in _PROVIDED.items() if name in material.code and f"def {name}" not in material.code
    ]
    material.texts["preamble.py"] = "\n\n".join([*provided, material.texts["preamble.py"]])
    return material


def readings(collection: Collection, script: Path, parts: Parts, remarks: list[Path]) -> Iterator[Material]:
    public, secret = _as_assertions(parts.public), _as_assertions(parts.secret)
    if not parts.solution.strip():
        raise ExerciseError(say("It has no solution."))
    if not _asserts("\n".join((public, secret, parts.last))) and not (
        _asserts(parts.preamble) and (public + secret).strip()
    ):
        raise ExerciseError(say("It has no tests."))
    base = Material(texts={"preamble.py": parts.preamble, "starter.py": parts.starter, "solution.py": parts.solution})
    pages.take(base, collection, script)
    base.settings["hide_preamble"] = bool(parts.preamble.strip())
    for path, text in [(script, parts.remarks), *((each, collection.text(each)) for each in remarks)]:
        prose.add(base, "remarks.md", collection, path, text)
    choices = {(public, f"{secret}\n\n{parts.last}".strip()): False, (public, secret.strip()): False}
    choices |= {("", secret): True} if _asserts(secret) and _asserts(public) else {}
    for tests, drops_public in choices.items():
        material = _with_tests(base, *tests)
        material.take_neighbours(collection, script.parent, script.stem)
        if drops_public:
            material.warnings.append(say("The solution fails the public tests, which were left out."))
        yield material
