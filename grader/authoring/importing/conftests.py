"""Brings the `conftest.py` files of several folders into an exercise, which has one folder."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing.collection import Collection
from grader.exercise.model import imported_names
from grader.i18n import Text, say

_FIXTURE_OR_HOOK = re.compile(r"fixture|\bpytest_\w+")
_FUTURE_IMPORT = re.compile(r"^from __future__ import .*\n", re.MULTILINE)
_PLUGINS = re.compile(r"""^pytest_plugins *= *([(\[][^])]*|["'].*)""", re.MULTILINE)
_PACKAGE = re.compile(r"""(?<=["'])(?:tests?|src)\.""")


@dataclass(frozen=True)
class Choice:
    """One way to bring them in: the files by name, the source files of each, and a warning of what is lost."""

    texts: dict[str, str]
    origins: dict[str, list[Path]]
    warnings: tuple[Text, ...] = ()


def _affects_tests(conftest: str) -> bool:
    """Say whether it defines fixtures or hooks, or may import some. Many only tell Python where the modules are."""
    return bool(_FIXTURE_OR_HOOK.search(conftest) or imported_names(conftest) - sys.stdlib_module_names)


def above(collection: Collection, tests: list[Path]) -> list[Path]:
    """Return the conftest files that apply to `tests`, the outermost first."""
    paths = dict.fromkeys(folder / "conftest.py" for test in tests for folder in collection.upwards(test)[::-1])
    return [path for path in paths if _affects_tests(collection.glance(path))]


def plugins(conftest: str) -> list[str]:
    """Return the modules that `pytest_plugins` lists, without their packages."""
    return [name for listed in _PLUGINS.findall(conftest) for name in re.findall(r"""(\w+)["']""", listed)]


def _importing_its_plugins(conftest: str) -> str:
    """Return a conftest that also imports its plugins, since only the modules that are imported go with the tests."""
    flattened = _PLUGINS.sub(lambda setting: _PACKAGE.sub("", setting[0]), conftest)
    return flattened + "".join(f"\nimport {name}" for name in plugins(conftest))


def _share_a_name(conftests: list[str]) -> bool:
    """Say whether two files define the same thing, as when an inner fixture builds on an outer one."""
    counts: Counter[str] = Counter()
    for conftest in conftests:
        nodes = [node for node, _ in pycode.statements(conftest) if not isinstance(node, ast.Import | ast.ImportFrom)]
        counts.update({name for node in nodes for name in pycode.binds(node)})
    return any(count > 1 for count in counts.values())


def _merged(conftests: list[str]) -> str:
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


def choices(collection: Collection, paths: list[Path], tests: str) -> Iterator[Choice]:
    """Yield the ways to bring in the files `paths` for the code `tests`, the most faithful first."""
    if not paths:
        yield Choice({}, {})
        return
    conftests = [_importing_its_plugins(collection.text(path)) for path in paths]
    if _share_a_name(conftests):
        # Each becomes a plugin. As between folders, a later fixture replaces an earlier one, and may ask for it.
        modules = [f"conftest_{number}" for number in range(1, len(paths) + 1)]
        names = [f"{module}.py" for module in modules]
        texts = dict(zip(names, conftests, strict=True))
        texts["conftest.py"] = _importing_its_plugins(f"pytest_plugins = {modules}")
        yield Choice(texts, {name: [path] for name, path in zip(names, paths, strict=True)})
    origins = {"conftest.py": paths[::-1]}
    whole = _merged(conftests)
    yield Choice({"conftest.py": whole}, origins)
    cut_down = say("It does not work whole here. Only the fixtures that the tests use are kept.")
    warning = collection.place(paths[-1]).problem(cut_down)
    yield Choice({"conftest.py": _fixtures_only(whole, tests)}, origins, (warning,))
