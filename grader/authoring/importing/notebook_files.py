"""Reads a Jupyter notebook as plain cells: text with its images, and Python without IPython's commands."""

import base64
import binascii
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from grader.authoring import pycode
from grader.authoring.importing import embedded_images, statements
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.archives import MAX_ZIPPED
from grader.exercise.model import DATA_SUFFIXES, ExerciseError, text_of
from grader.i18n import Text, say

_COMMAND = re.compile(r"(?P<margin>\s*)(?:%(?P<name>\w+)|!)\s*(?P<argument>.*)|\s*[\w.]+\?{1,2}\s*")
# IPython runs these without their `%` too.
_BARE_COMMAND = re.compile(r"^(?:run|load) .*\.py\s*$|^pip install .*")
_CELL_COMMAND = re.compile(r"\A\s*%%(\w+) *(.*)\n?")
# These change how the notebook looks or reloads, and nothing in its program.
_WITHOUT_EFFECT = {"autoreload", "config", "load_ext", "matplotlib", "reload_ext", "xmode"}
# A cell that starts with one of these is still Python.
_AROUND_PYTHON = {"capture", "time", "timeit"}
_ATTACHMENT = re.compile(r"""attachment:([^)"'>\n]+?)(?=\s*(?:[)"'>]))""")


@dataclass(frozen=True)
class Cell:
    """A cell of text or of code. `grading` is what nbgrader says of it."""

    place: Text
    is_code: bool
    source: str
    grading: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class Notebook:
    """A notebook's cells, and what it brings besides them."""

    path: Path
    cells: list[Cell] = field(default_factory=list)
    # The code of the files that it loads with `%run`, by path.
    run_files: dict[Path, str] = field(default_factory=dict)
    # The files that it writes with `%%writefile`.
    written_files: set[Path] = field(default_factory=set)
    # Its attached images and the data files that it writes, and warnings about what was left out.
    extras: Material = field(default_factory=Material)

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def texts(self) -> list[str]:
        return [cell.source for cell in self.cells if not cell.is_code]


def _document(collection: Collection, path: Path) -> Any:
    # nbformat and its schemas are large, and a server seldom imports a notebook.
    import nbformat

    try:
        text = text_of(collection.content(path, MAX_ZIPPED))
    except UnicodeDecodeError as error:
        raise collection.place(path).error(say("This file is not UTF-8 text: save it as UTF-8.")) from error
    try:
        with warnings.catch_warnings(action="ignore"):
            document = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
            # Editors add keys of their own, and leave out the ids of cells.
            nbformat.validate(_essentials(document))
    except (nbformat.ValidationError, ValueError, AttributeError, LookupError, TypeError) as error:
        raise collection.place(path).error(say("This file is not a notebook that Jupyter can open.")) from error
    metadata = document.metadata
    language = str(
        metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name") or ""
    )
    if language and "python" not in language.lower():
        raise ExerciseError(say("It is written for %(language)s, and not for Python 3.", language=language[:40]))
    return document


def _essentials(document: Any) -> dict[str, Any]:
    """Return a notebook with only those parts of `document` that are read here, for nbformat to validate."""
    cells = [
        {"cell_type": "raw", "source": cell.source, "metadata": {}, "attachments": cell.get("attachments") or {}}
        for cell in document.cells
        if cell.cell_type
    ]
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}


class _Reader:
    def __init__(self, collection: Collection, path: Path) -> None:
        self._collection = collection
        self.notebook = Notebook(path)

    def add(self, number: int, cell: Any) -> None:
        source = re.sub(r"\r\n?", "\n", cell.source)
        is_code = cell.cell_type == "code"
        source = self._python(source) if is_code else self._text(source, cell.get("attachments") or {})
        grading = cell.get("metadata", {}).get("nbgrader")
        place = say("cell %(number)s of %(file)s", number=number, file=self.notebook.path.name)
        if source.strip() or grading:
            self.notebook.cells.append(Cell(place, is_code, source, grading if isinstance(grading, dict) else {}))

    def _leave_out(self, what: str) -> None:
        self.notebook.extras.warnings.append(say("Left out of the code: `%(what)s`.", what=what.strip()[:100]))

    def _text(self, source: str, attachments: Mapping[str, Mapping[str, str]]) -> str:
        def kept(found: re.Match[str]) -> str:
            for media_type, encoded in attachments.get(unquote(found[1]), {}).items():
                try:
                    is_xml = encoded.lstrip().startswith("<")
                    content = encoded.encode() if is_xml else base64.b64decode(encoded)
                except binascii.Error:
                    continue
                if name := embedded_images.keep(self.notebook.extras, unquote(found[1]), content, media_type):
                    return name
            return found[0]

        return embedded_images.keep_inline(self.notebook.extras, _ATTACHMENT.sub(kept, source))

    def _python(self, source: str) -> str:
        """Return the Python of a cell. Each line keeps its number."""
        if command := _CELL_COMMAND.match(source):
            source = self._after_cell_command(command[1], command[2], source[command.end() :])
        if pycode.parsed(source):
            return source
        return "\n".join(map(self._line, source.split("\n")))

    def _after_cell_command(self, name: str, argument: str, body: str) -> str:
        file = _file_in(argument)
        if name in ("writefile", "file") and file.lower().endswith((".py", *DATA_SUFFIXES)):
            self.notebook.written_files.add((self.notebook.path.parent / file).resolve())
            if file.endswith(".py"):
                return "\n" + body  # The notebook then runs or imports that file, so its code counts as the cell's.
            if re.fullmatch(r"\w[\w .-]*", file):
                self.notebook.extras.binaries[file] = (body.removesuffix("\n") + "\n").encode()
                return ""
        if name in _AROUND_PYTHON:
            return "\n" + body
        self._leave_out(f"%%{name} {argument}")
        return ""

    def _line(self, line: str) -> str:
        command = _COMMAND.fullmatch(_BARE_COMMAND.sub(r"%\g<0>", line))
        if not command:
            return line
        if command["name"] in ("run", "load") and _file_in(command["argument"]).endswith(".py"):
            path = (self.notebook.path.parent / _file_in(command["argument"])).resolve()
            if path in self.notebook.written_files or path in self.notebook.run_files:
                return ""
            if command["name"] == "load":
                return self._collection.text(path)
            self.notebook.run_files[path] = self._collection.text(path)
        elif command["name"] == "time":
            return command["margin"] + command["argument"]
        elif command["name"] not in _WITHOUT_EFFECT:
            self._leave_out(line)
        return command["margin"] + "pass" if command["margin"] else ""


def _file_in(argument: str) -> str:
    """Return the file that a command names, among its options."""
    return re.sub(r"^(?:-\w+\s+)*", "", argument.strip()).strip("\"'")


def read(collection: Collection, path: Path) -> Notebook:
    """Read a notebook, or raise ExerciseError. A Python file counts as a notebook of one cell."""
    if path.suffix.lower() == ".py":
        source = collection.text(path)
        statements.parse(source, collection.place(path))
        return Notebook(path, [Cell(say("cell %(number)s of %(file)s", number=1, file=path.name), True, source)])
    reader = _Reader(collection, path)
    for number, cell in enumerate(_document(collection, path).cells, start=1):
        reader.add(number, cell)
    notebook = reader.notebook
    # What it imports from a file that it has written itself is already among its cells.
    for stem in (file.stem for file in notebook.written_files if file.suffix == ".py"):
        own_import = re.compile(rf"(?m)^from {re.escape(stem)} import [\w *,]+$")
        notebook.cells = [
            Cell(cell.place, True, own_import.sub("", cell.source), cell.grading) if cell.is_code else cell
            for cell in notebook.cells
        ]
    return notebook


def material_of(*notebooks: Notebook) -> Material:
    """Start an exercise with what the notebooks bring: images, data, warnings, and the files that they `%run`."""
    material = Material()
    written = {path for notebook in notebooks for path in notebook.written_files}
    given: dict[Path, str] = {}
    for notebook in notebooks:
        material.binaries |= notebook.extras.binaries
        material.warnings += notebook.extras.warnings
        given |= {path: code.strip() for path, code in notebook.run_files.items() if path not in written}
    material.texts["preamble.py"] = "\n\n\n".join(given.values())
    return material
