"""Takes unittest and pytest files into an exercise, with their `conftest.py` and their helper modules."""

import copy
import json
import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.importing import conftests
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.model import imported_names

_PACKAGE_IMPORT = re.compile(r"^([ \t]*)from +(?:\.+|(?:tests?|src)\.)(\w+) +import\b", re.MULTILINE)
_MODULE_OF_A_PACKAGE = re.compile(r"^([ \t]*)from +(?:\.+|tests?|src) +import +(?=\w)", re.MULTILINE)


def flattened(source: str) -> str:
    """Return a test file with `from tests.tools import x` as `from tools import x`: an exercise has one folder."""
    return _MODULE_OF_A_PACKAGE.sub(r"\1import ", _PACKAGE_IMPORT.sub(r"\1from \2 import", source))


def _take_neighbours(material: Material, collection: Collection, folders: list[Path], module: str) -> None:
    modules = set()
    for folder in folders:
        material.take_neighbours(collection, folder, module)
        for name in material.texts.keys() - {"solution.py", "starter.py"}:
            if name.endswith(".py"):
                material.texts[name] = flattened(material.texts[name])
        modules |= {name.removesuffix(".py") for name in material.helper_modules}
    material.settings["modules"] = sorted(modules)


def _is_helper(name: str, source: str, test_code: str) -> bool:
    """Say whether a file that is named like tests, such as `test_utils.py`, only serves the others."""
    is_imported = name.removesuffix(".py") in imported_names(test_code)
    return is_imported and not re.search(r"\bdef test|\bclass Test|TestCase|^assert\b", source, re.MULTILINE)


def readings(base: Material, collection: Collection, tests: list[Path], script: Path) -> Iterator[Material]:
    """Yield `base` with `tests`, which import the submission under the name of `script`."""
    base = copy.deepcopy(base)
    paths = {re.sub(r"\W", "_", path.stem) + ".py": path for path in tests}
    for name, path in paths.items():
        base.take(name, collection, path)
        base.texts[name] = flattened(base.texts[name])
    test_code = "\n".join(base.texts[name] for name in paths)
    test_files = [name for name in paths if not _is_helper(name, base.texts[name], test_code)] or list(paths)
    calls = [f'show_tests("{name}", module={json.dumps(script.stem, ensure_ascii=False)})' for name in test_files]
    base.texts["cases.py"] = "\n".join(["from grader.cases import show_tests", "", *calls])
    base.origins["cases.py"] = tests
    # A format may have a conftest.py of its own, which replaces any that its tools left behind.
    conftest_paths = [] if "conftest.py" in base.texts else conftests.above(collection, tests)
    folders = [tests[0].parent, script.parent, *(path.parent for path in reversed(conftest_paths))]
    for choice in conftests.choices(collection, conftest_paths, test_code):
        material = copy.deepcopy(base)
        material.texts |= {name: flattened(text) for name, text in choice.texts.items()}
        material.origins |= choice.origins
        material.warnings += choice.warnings
        _take_neighbours(material, collection, list(dict.fromkeys(folders)), script.stem)
        yield material
