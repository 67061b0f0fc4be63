"""Finds every exercise in a collection, converts each, and keeps those that pass their checks."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from anyascii import anyascii

from grader.authoring import pycode
from grader.authoring.check import Checker
from grader.authoring.importing import ensi, examples, sections, suites
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading import verdicts
from grader.grading.report import Verdict
from grader.i18n import GraderError, Text, say

_COMMON = {"concept", "docs", "exercises", "exo", "files", "includes", "practice", "pythons", "scripts"}
_OF_A_BROWSER = {"js", "p5", "pyodide", "micropip", "turtle", "matplotlib", "pyodide_plot", "vis_network"}


@dataclass(frozen=True)
class Imported:
    """`source` is relative to the collection. With no `exercise`, `problems` say why."""

    source: str
    exercise: Exercise | None
    problems: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()


def slug_of(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", anyascii(words).lower()).strip("-")[-60:].lstrip("-") or "exercise"


@contextlib.contextmanager
def unzipped(archive: bytes, name: str) -> Iterator[Collection]:
    with archives.extracted(archive, slug_of(name.removesuffix(".zip"))) as folder:
        yield Collection(folder, stands_alone=True)


class Importer:
    def __init__(self, checker: Checker, collection: Collection) -> None:
        self._checker, self._collection = checker, collection
        self._slugs: set[str] = set()
        self.found = list(self._find())
        if not self.found:
            raise GraderError(say("No exercise was found in a known format."))

    def _find(self) -> Iterator[Found]:
        """A file belongs to the first format that recognises it."""
        collection, taken = self._collection, set[Path]()
        with_examples = partial(examples.find, self._checker.engine.sandbox)
        finders = (suites.find_exercism, sections.find, suites.find_beside, ensi.find, with_examples)
        native: list[Path] = []
        for folder in list(collection.folders):
            if any(map(folder.is_relative_to, native)):
                continue
            if collection.has(folder / "cases.py"):
                native.append(folder)
                yield Found(folder, lambda: iter(()))
                continue
            for finder in finders:
                is_fallback = finder is with_examples and any(each.parent == folder for each in taken)
                for found in () if is_fallback else finder(collection, folder):
                    if taken.isdisjoint(found.uses):
                        taken.update(found.uses)
                        yield found

    def _slug(self, source: Path, *, is_native: bool) -> str:
        top = self._collection.top
        parts = (source if source.is_dir() else source.with_suffix("")).relative_to(top.parent).parts
        telling = [name for name, _ in itertools.groupby(slug_of(each) for each in parts if each not in _COMMON)]
        stem = slug_of(
            source.name if is_native else "-".join((telling[1:] if parts[0] not in _COMMON else []) or telling)
        )
        slug = next(each for n in itertools.count(1) if (each := stem + f"-{n}" * (n > 1)) not in self._slugs)
        self._slugs.add(slug)
        return slug

    def convert(self, found: Found) -> Imported:
        source = found.source.relative_to(self._collection.top).as_posix()
        slug, problems = self._slug(found.source, is_native=not found.uses), list[Text]()
        try:
            if not found.uses:
                exercise = Exercise(slug, folders.read(found.source, within=self._collection.root))
                problems = self._checker.check(exercise)
                return Imported(source, None if problems else exercise, tuple(problems))
            for material in found.readings():
                material.title = material.title or slug
                material.settings["license"] = material.settings.get("license") or self._collection.licence(
                    found.source
                )
                material.settings["source"] = found.source.relative_to(self._collection.root.parent).as_posix()
                exercise = Exercise(slug, material.files())
                faults = self._checker.check(exercise) or self._passes_anything(exercise)
                if not faults:
                    warnings = dict.fromkeys([*material.warnings, *self._checker.warnings(exercise)])
                    return Imported(source, exercise, (), tuple(warnings))
                problems = problems or _needs_a_browser(material) or faults
        except ExerciseError as error:
            problems = problems or [error.text]
        except (OSError, RecursionError, ValueError) as error:
            problems = problems or [say("Cannot read %(path)s: %(cause)s", path=source, cause=type(error).__name__)]
        return Imported(source, None, tuple(problems))

    def _passes_anything(self, exercise: Exercise) -> list[Text]:
        key = self._checker.engine.key(exercise, 0)
        for program in ("", pycode.hollow(exercise.solution) or ""):
            if verdicts.grade_cases(key, program, key.entries).verdict is Verdict.PASSED:
                return [say("Its tests accept a program that does nothing.")]
        return []


def _needs_a_browser(material: Material) -> list[Text]:
    modules = sorted(imported_names(material.code) & _OF_A_BROWSER)
    return [say("It needs a browser, for `%(name)s`.", name=", ".join(modules))] if modules else []
