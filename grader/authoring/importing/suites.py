"""Exercism folders, and any solution beside a unittest or pytest file that imports it."""

import ast
import copy
import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import prose
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError, imported_names
from grader.i18n import say

_TEST_FILE = re.compile(r"tests?(_.*)?\.py|.*_tests?\.py")
_NOTE = re.compile(r"^(~{3,}|`{3,})exercism/(\w+)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)
_NOTES = {"caution": 'warning "Caution"', "advanced": 'info "Advanced"'}


def _with_fixtures(test: str, conftest: str) -> str:
    """Followed by the fixtures that it takes from a `conftest.py`, and by what these need. The rest sets pytest up."""
    own = pycode.defined(test)
    offered = [(pycode.binds(node) - own, text) for node, text in pycode.statements(conftest)]
    needed = set(re.findall(r"\w+", test))
    taken = [
        text
        for names, text in offered
        if names and (marks := re.match(r"@.*fixture.*", text)) and (names & needed or "autouse=True" in marks[0])
    ]
    for user in taken:
        needed = set(re.findall(r"\w+", user))
        taken += [text for names, text in offered if names & needed and text not in taken]
    return "\n\n\n".join([test.rstrip(), *(text for _, text in offered if text in taken)])


def _take_tests(material: Material, collection: Collection, tests: list[Path], module: str) -> None:
    names = {re.sub(r"\W", "_", path.stem) + ".py": path for path in tests}
    for name, path in names.items():
        conftests = [collection.text(collection.first(each / "conftest.py")) for each in collection.upwards(path)[:2]]
        material.texts[name] = reduce(_with_fixtures, conftests, collection.text(path))
    lines = [f'show_tests("{name}", module={json.dumps(module, ensure_ascii=False)})' for name in names]
    material.texts["cases.py"] = "\n".join(["from grader.cases import show_tests", "", *lines])
    material.take_neighbours(collection, tests[0].parent, module)


def _admonition(found: re.Match[str]) -> str:
    return f"!!! {_NOTES.get(found[2], 'note')}\n\n" + textwrap.indent(found[3], "    ")


def _exercism(collection: Collection, folder: Path) -> Iterator[Material]:
    try:
        config = json.loads(collection.text(folder / ".meta/config.json"))
        files = config["files"]
        stub, tests = folder / files["solution"][0], [folder / name for name in files["test"]]
        example, _ = folder / (files.get("example") or files["exemplar"])[0], tests[0]
        author = ", ".join(config.get("authors") or ["Exercism"])
    except (ValueError, LookupError, TypeError) as error:
        raise ExerciseError(say("config.json does not name the stub, the tests and the example.")) from error
    material = Material(folder.name.replace("-", " ").title(), settings={"author": author})
    material.texts = {"starter.py": collection.text(stub), "solution.py": collection.text(example)}
    for name in ("introduction", "introduction.append", "instructions", "instructions.append", "hints"):
        if page := collection.first(folder / ".docs" / f"{name}.md"):
            text = _NOTE.sub(_admonition, re.sub(r"(?i)\A\s*# .*append.*", "", collection.text(page)))
            text = prose.outside_code(text, lambda words: re.sub(r"(?m)^(#{1,5} )", r"#\1", words))
            text = '??? tip "Hints"\n\n' + textwrap.indent(text, "    ") if name == "hints" else text
            prose.add(material, "prompt.md", collection, page, text)
    if config.get("source"):
        prose.add(material, "prompt.md", collection, stub, f"Source: {config['source']} {config.get('source_url', '')}")
    _take_tests(material, collection, tests, stub.stem)
    yield material


def find_exercism(collection: Collection, folder: Path) -> Iterator[Found]:
    if collection.has(folder / ".meta/config.json"):
        yield Found(folder, partial(_exercism, collection, folder), tuple(collection.folders[folder]))


def _beside(collection: Collection, script: Path, tests: list[Path]) -> Iterator[Material]:
    base, folder = Material(), script.parent
    code = collection.text(collection.first(script))
    named = [folder / f"{name}.md" for name in (script.stem, "README", "readme", "sujet", "enonce", "instructions")]
    page = collection.first(*named, *sorted(folder.glob("*.md"))[:1])
    text = collection.text(page) or ast.get_docstring(pycode.parsed(code) or ast.Module([], [])) or ""
    prose.add(base, "prompt.md", collection, page or script, prose.take_heading(base, text))
    base.warnings += [] if text else [say("No statement was found: write one in prompt.md.")]
    # Where a solution stands beside it, the module that the tests import is the starter.
    others = [folder / f"{name}.py" for name in (f"{script.stem}_corr", "solution", "example", "correction", "corrige")]
    for path in dict.fromkeys(filter(collection.has, [*others, script])):
        material, solution = copy.deepcopy(base), collection.text(path)
        material.texts |= {"starter.py": code if path != script else "", "solution.py": solution}
        material.origins["solution.py"] = [path]
        _take_tests(material, collection, tests, script.stem)
        yield material


def find_beside(collection: Collection, folder: Path) -> Iterator[Found]:
    tested: dict[Path, list[Path]] = defaultdict(list)
    homes = [folder, *[folder.parent, folder.parent / "src"] * (folder.name in ("test", "tests"))]
    for test in (each for each in collection.folders[folder] if _TEST_FILE.fullmatch(each.name)):
        source, stem = collection.glance(test), re.sub(r"^tests?_|_tests?$", "", test.stem)
        names = sorted(imported_names(source), key=lambda name: (name != stem, name != "solution", source.find(name)))
        scripts = [home / f"{name}.py" for name in names for home in homes if not _TEST_FILE.fullmatch(f"{name}.py")]
        absent = [folder / f"{stem}.py"] * (stem in names and collection.has(folder / "solution.py"))
        is_suite = stem in names or re.search(r"\bdef test", source) or not collection.has(folder / f"{stem}.py")
        script = next(iter(absent), None) or collection.first(*scripts)
        if script and is_suite and re.search(r"assert|raises", source):
            tested[script].append(test)
    for script, tests in tested.items():
        yield Found(script, partial(_beside, collection, script, tests), (script, *tests))
