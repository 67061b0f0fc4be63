"""Takes unittest and pytest files into an exercise, with their `conftest.py` and their helper modules."""

import copy
import json
import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.i18n import say

# A conftest.py with none of these only tells Python where the modules are.
_AFFECTS_TESTS = re.compile(r"fixture|\bpytest_\w+")
_FUTURE_IMPORT = re.compile(r"^from __future__ import .*\n", re.MULTILINE)
_PACKAGE_IMPORT = re.compile(r"^([ \t]*)from +(?:\.+|(?:tests?|src)\.)(\w+) +import\b", re.MULTILINE)
_MODULE_OF_A_PACKAGE = re.compile(r"^([ \t]*)from +(?:\.+|tests?|src) +import +(?=\w)", re.MULTILINE)


def flattened(source: str) -> str:
    """Return a test file with `from tests.tools import x` as `from tools import x`: an exercise has one folder."""
    return _MODULE_OF_A_PACKAGE.sub(r"\1import ", _PACKAGE_IMPORT.sub(r"\1from \2 import", source))


def _merged(conftests: list[str]) -> str:
    """Return one conftest.py for several, the outermost first, so that an inner fixture replaces an outer one."""
    future_imports = dict.fromkeys(line for text in conftests for line in _FUTURE_IMPORT.findall(text))
    return "".join(future_imports) + "\n\n\n".join(_FUTURE_IMPORT.sub("", text).strip("\n") for text in conftests)


def _fixtures_only(conftest: str, tests: str) -> str:
    """Return the fixtures of `conftest` that `tests` use, and what these need."""
    offered = [(pycode.binds(node), text) for node, text in pycode.statements(conftest)]
    words = set(re.findall(r"\w+", tests))
    taken = [
        text
        for names, text in offered
        if (decorator := re.match(r"@.*fixture.*", text)) and (names & words or "autouse=True" in decorator[0])
    ]
    for user in taken:  # The list grows on the way.
        words = set(re.findall(r"\w+", user))
        taken += [text for names, text in offered if names & words and text not in taken]
    return "\n\n\n".join(text for _, text in offered if text in taken)


def _take_neighbours(material: Material, collection: Collection, folders: list[Path], module: str) -> None:
    modules = set()
    for folder in folders:
        material.take_neighbours(collection, folder, module)
        for name in material.texts.keys() - {"solution.py", "starter.py"}:
            if name.endswith(".py"):
                material.texts[name] = flattened(material.texts[name])
        modules |= {name.removesuffix(".py") for name in material.helper_modules}
    material.settings["modules"] = sorted(modules)


def readings(base: Material, collection: Collection, tests: list[Path], script: Path) -> Iterator[Material]:
    """Yield `base` with `tests`, which import the submission under the name of `script`."""
    base = copy.deepcopy(base)
    paths = {re.sub(r"\W", "_", path.stem) + ".py": path for path in tests}
    for name, path in paths.items():
        base.take(name, collection, path)
        base.texts[name] = flattened(base.texts[name])
    test_code = "\n".join(base.texts[name] for name in paths)
    calls = [f'show_tests("{name}", module={json.dumps(script.stem, ensure_ascii=False)})' for name in paths]
    base.texts["cases.py"] = "\n".join(["from grader.cases import show_tests", "", *calls])
    base.origins["cases.py"] = tests
    above = dict.fromkeys(folder / "conftest.py" for test in tests for folder in collection.upwards(test)[::-1])
    conftests = [path for path in above if _AFFECTS_TESTS.search(collection.glance(path))]
    if "conftest.py" in base.texts:  # The format has one of its own, which replaces any that its tools left behind.
        conftests = []
    whole = _merged([collection.text(path) for path in conftests]) or base.texts.get("conftest.py", "")
    for conftest in dict.fromkeys([whole, _fixtures_only(whole, test_code) if conftests else whole]):
        material = copy.deepcopy(base)
        if conftest:
            material.texts["conftest.py"] = conftest
        if conftests:
            material.origins["conftest.py"] = conftests[::-1]
        if conftest != whole:
            cut_down = say("It does not work whole here. Only the fixtures that the tests use are kept.")
            material.warnings.append(collection.place(conftests[-1]).problem(cut_down))
        _take_neighbours(material, collection, list(dict.fromkeys([tests[0].parent, script.parent])), script.stem)
        yield material
