"""The exercises of a LearnPack tutorial, such as those of 4Geeks: `app.py`, `solution.hide.py` and `test.py`."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring.importing import file_names, prose, suite_files
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError
from grader.i18n import say

# LearnPack gives its tests a fixture `app`, from a conftest.py that it writes when they run. That is a function which
# runs the program, if the program defines none. Otherwise it is the program as a module.
_APP_AS_PROGRAM = '''\
import importlib
import sys

import pytest


@pytest.fixture
def app():
    """Give a function that runs the whole program afresh."""

    def run():
        sys.modules.pop("app", None)
        importlib.import_module("app")

    return run
'''
_APP_AS_MODULE = '''\
import importlib
import sys

import pytest

# The program is loaded before any test captures what it prints. A test that imports it runs it again.
program = importlib.import_module("app")
del sys.modules["app"]


@pytest.fixture
def app():
    """Give the program as a module."""
    return program
'''
_TYPED_LINES = '''\
import pytest


@pytest.fixture
def stdin():
    """Give, as JSON, the lines that the student typed in LearnPack's console. Here there are none."""
    return "[]"
'''
_ASKS_FOR_STDIN = re.compile(r"def \w+\([^)]*\bstdin\b")
_ASKS_FOR_APP = re.compile(r"def \w+\([^)]*\bapp\b")
_HAS_A_FUNCTION = re.compile(r"\bdef\s+[a-zA-Z]")


def _readings(collection: Collection, folder: Path, solution: Path | None) -> Iterator[Material]:
    tests = list(filter(file_names.is_test, collection.folders[folder]))
    if not solution:
        raise ExerciseError(say("It has no solution."))
    if not tests:
        raise ExerciseError(say("It has no tests."))
    material = Material()
    material.take("solution.py", collection, solution)
    material.texts["starter.py"] = collection.text(collection.first(folder / "app.py"))
    if page := collection.first(folder / "README.fr.md", folder / "README.md"):
        prose.add(material, "prompt.md", collection, page, prose.take_heading(material, collection.text(page)))
    else:
        material.warnings.append(say("No statement was found: write one in prompt.md."))
    for translation in sorted(set(folder.glob("README*.md")) - {page}):
        material.warnings.append(collection.place(translation).problem(say("This translation is left out.")))
    test_code = "\n".join(map(collection.text, tests))
    fixtures = [_TYPED_LINES] if _ASKS_FOR_STDIN.search(test_code) else []
    if _ASKS_FOR_APP.search(test_code):
        is_a_module = _HAS_A_FUNCTION.search(material.texts["solution.py"])
        fixtures.append(_APP_AS_MODULE if is_a_module else _APP_AS_PROGRAM)
    if fixtures:
        material.texts["conftest.py"] = "\n\n".join(fixtures)
    return suite_files.readings(material, collection, tests, folder / "app.py")


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    app = folder / "app.py"
    solutions = [path for path in collection.folders[folder] if path.suffix == ".py" and file_names.is_solution(path)]
    hidden = [path for path in solutions if path.name.endswith(".hide.py")]
    is_in_a_tutorial = collection.first(*(above / "learn.json" for above in collection.upwards(app)))
    if hidden or (is_in_a_tutorial and collection.has(app)):
        readings = partial(_readings, collection, folder, collection.first(*hidden, *solutions))
        yield Found(folder, readings, (app, *collection.folders[folder]))
