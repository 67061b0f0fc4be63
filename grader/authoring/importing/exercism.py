"""The exercises of an Exercism track, each described by its `.meta/config.json`."""

import json
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring.importing import prose, suite_files
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.i18n import say

_CONFIG = ".meta/config.json"
_PAGES = ("introduction", "introduction.append", "instructions", "instructions.append", "hints")
_NOTE = re.compile(r"^(~{3,}|`{3,})exercism/(\w+)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)
_NOTES = {"caution": 'warning "Caution"', "advanced": 'info "Advanced"'}


def _admonition(note: re.Match[str]) -> str:
    return f"!!! {_NOTES.get(note[2], 'note')}\n\n" + textwrap.indent(note[3], "    ")


def _take_page(material: Material, collection: Collection, page: Path) -> None:
    without_append_heading = re.sub(r"(?i)\A\s*# .*append.*", "", collection.text(page))
    text = _NOTE.sub(_admonition, without_append_heading)
    # Its headings go one level down, below the exercise's title.
    text = prose.outside_code(text, lambda words: re.sub(r"(?m)^(#{1,5} )", r"#\1", words))
    if page.stem == "hints":
        text = '??? tip "Hints"\n\n' + textwrap.indent(text, "    ")
    prose.add(material, "prompt.md", collection, page, text)


def _readings(collection: Collection, folder: Path) -> Iterator[Material]:
    try:
        config = json.loads(collection.text(folder / _CONFIG))
        files = config["files"]
        stub = folder / files["solution"][0]
        example = folder / (files.get("example") or files["exemplar"])[0]
        first_test, *other_tests = (folder / name for name in files["test"])
        author = ", ".join(config.get("authors") or ["Exercism"])
    except (ValueError, LookupError, TypeError) as error:
        place = collection.place(folder / _CONFIG, getattr(error, "lineno", None))
        raise place.error(say("It does not name the stub, the tests and the example.")) from error
    material = Material(guessed_title=folder.name.replace("-", " ").title(), settings={"author": author})
    material.take("starter.py", collection, stub)
    material.take("solution.py", collection, example)
    for page in filter(collection.has, (folder / ".docs" / f"{name}.md" for name in _PAGES)):
        _take_page(material, collection, page)
    if config.get("source"):
        prose.add(material, "prompt.md", collection, stub, f"Source: {config['source']} {config.get('source_url', '')}")
    return suite_files.readings(material, collection, [first_test, *other_tests], stub)


def find(collection: Collection, folder: Path) -> Iterator[Found]:
    if collection.has(folder / _CONFIG):
        yield Found(folder, partial(_readings, collection, folder), (folder / _CONFIG, *collection.under(folder)))
