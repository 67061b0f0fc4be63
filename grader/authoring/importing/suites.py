"""Any solution beside a unittest or pytest file that imports it."""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import file_names, prose, suite_files
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import imported_names
from grader.i18n import say


def _page(collection: Collection, script: Path) -> Path | None:
    """Return the statement of `script`: a page with its name or a usual one, or else one that is nobody else's."""
    folder = script.parent
    named = [folder / f"{name}.md" for name in (script.stem, "README", "readme", "sujet", "enonce", "instructions")]
    label = file_names.label(script)
    others = {file_names.label(path) for path in collection.folders.get(folder, ()) if path.suffix == ".py"} - {label}
    pages = sorted(folder.glob("*.md"))
    namesakes = [page for page in pages if label and file_names.label(page) == label]
    free = [page for page in pages if file_names.label(page) not in others - {""}]
    if file_names.is_numbered(script.stem):
        free = [page for page in free if not file_names.is_numbered(page.stem)]
    return collection.first(named[0], *namesakes, *named, *free)


def _solutions(collection: Collection, script: Path) -> list[Path]:
    """Return the files that may be the solution. Where one stands beside `script`, that is the starter."""
    label = file_names.label(script)
    neighbours = [path for path in collection.folders.get(script.parent, ()) if path.suffix == ".py"]
    namesakes = [path for path in neighbours if file_names.is_solution(path) and file_names.label(path) == label]
    usual = [script.with_stem(name) for name in (f"{script.stem}_corr", "solution", "example", "correction", "corrige")]
    candidates = [path for path in [*usual, *namesakes] if not file_names.is_test(path)]
    return list(dict.fromkeys(filter(collection.has, [*candidates, script])))


def _readings(collection: Collection, script: Path, tests: list[Path]) -> Iterator[Material]:
    base = Material()
    code = collection.text(collection.first(script))
    page = _page(collection, script)
    statement = collection.text(page) or ast.get_docstring(pycode.tree_of(code)) or ""
    prose.add(base, "prompt.md", collection, page or script, prose.take_heading(base, statement))
    if not statement:
        base.warnings.append(say("No statement was found: write one in prompt.md."))
    for solution in _solutions(collection, script):
        material = copy.deepcopy(base)
        material.take("solution.py", collection, solution)
        if solution != script:
            material.texts["starter.py"] = code
        yield from suite_files.readings(material, collection, tests, script)


def _tested_script(collection: Collection, test: Path) -> Path | None:
    """Return the module that a file tests, if it is a suite. The module may be absent where `solution.py` is there."""
    folder = test.parent
    source = suite_files.flattened(collection.glance(test))
    stem = re.sub(r"^tests?_|_tests?$", "", test.stem)
    imported = sorted(imported_names(source), key=lambda name: (name != stem, name != "solution", source.find(name)))
    # Otherwise it is a script of assertions, which runs after its namesake.
    is_a_suite = stem in imported or re.search(r"\bdef test", source) or not collection.has(folder / f"{stem}.py")
    if not is_a_suite or not re.search(r"assert|raises", source):
        return None
    if stem in imported and collection.first(folder / "solution.py", folder / f"{stem}_corr.py"):
        return folder / f"{stem}.py"
    homes = [folder, folder.parent, folder.parent / "src"] if folder.name in ("test", "tests") else [folder]
    scripts = [home / f"{name}.py" for name in imported for home in homes]
    # In a folder of tests, another module is a helper if the folder above has one to test.
    if not collection.has(folder / f"{stem}.py") and not collection.has(folder / "solution.py"):
        scripts.sort(key=lambda script: script.parent == folder)
    return collection.first(*(script for script in scripts if not file_names.is_test(script)))


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    tests_by_script: dict[Path, list[Path]] = defaultdict(list)
    for test in filter(file_names.is_test, collection.folders[folder]):
        if script := _tested_script(collection, test):
            tests_by_script[script].append(test)
    for script, tests in tests_by_script.items():
        reads = tuple(filter(None, [_page(collection, script), *_solutions(collection, script)]))
        yield Found(script, partial(_readings, collection, script, tests), (script, *tests), reads)
