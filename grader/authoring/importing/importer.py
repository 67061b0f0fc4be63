"""Finds every exercise in a collection, converts each, and keeps those that pass their checks."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from anyascii import anyascii

from grader.authoring import fitness, pycode
from grader.authoring.check import Checker
from grader.authoring.importing import (
    ensi,
    examples,
    exercism,
    jetbrains,
    learnpack,
    leftovers,
    moodle,
    notebooks,
    places,
    sections,
    single_file,
    starters,
    stated_rules,
    suites,
)
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading import verdicts
from grader.grading.report import Verdict
from grader.i18n import GraderError, Text, say
from grader.sandbox.protocol import Sandbox

# A file of one of these kinds can be imported by itself.
SINGLE_FILE_SUFFIXES = (".py", ".ipynb", ".xml")

# These names of folders and files do not tell one exercise from another.
_COMMON = {"concept", "docs", "exercises", "exo", "files", "includes", "practice", "pythons", "scripts"}
_OF_A_BROWSER = {"js", "p5", "pyodide", "micropip", "pyodide_plot", "vis_network"}

Finder = Callable[[Collection, Path], Iterable[Found]]


def _finders(sandbox: Sandbox) -> list[Finder]:
    """Return what finds each format in one folder. A file belongs to the first format that recognises it."""
    return [
        partial(notebooks.find, sandbox),
        partial(moodle.find, sandbox),
        exercism.find,
        jetbrains.find,
        learnpack.find,
        partial(sections.find, sandbox),
        suites.find,
        partial(ensi.find, sandbox),
        partial(examples.find, sandbox),
        partial(single_file.find, sandbox),
    ]


@dataclass(frozen=True)
class Imported:
    """What came of one exercise of a collection. With no `exercise`, `problems` say why."""

    # Its file or folder, relative to the collection, and its name if the file holds several.
    source: str
    exercise: Exercise | None
    problems: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()
    # False if its title was made from the name of a file, a folder or an archive.
    has_own_title: bool = True


def slug_of(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", anyascii(words).lower()).strip("-")[-60:].lstrip("-") or "exercise"


def as_archive(content: bytes, name: str) -> bytes:
    """Return an uploaded zip as it is, or a zip that holds an uploaded single file."""
    file = Path(name.replace("\\", "/"))
    if file.suffix.lower() not in SINGLE_FILE_SUFFIXES:
        return content
    if len(content) > archives.MAX_ZIPPED:
        raise archives.too_large()
    stem = re.sub(r"[^\w ()-]", "_", file.stem)[:60]
    return archives.packed({stem + file.suffix.lower(): content})


@contextlib.contextmanager
def unzipped(archive: bytes, name: str) -> Iterator[Collection]:
    """Give the files of an archive that was uploaded as `name`."""
    has_known_suffix = name.lower().endswith((".zip", *SINGLE_FILE_SUFFIXES))
    with archives.extracted(archive, slug_of(name.rpartition(".")[0] if has_known_suffix else name)) as folder:
        yield Collection(folder, stands_alone=True)


class Importer:
    """Converts the exercises of one collection. `found` lists all that looks like one, those that cannot work too."""

    def __init__(self, checker: Checker, collection: Collection) -> None:
        self._checker = checker
        self._collection = collection
        self._slugs: set[str] = set()
        self.found = self._find()
        if not self.found:
            raise GraderError(say("No exercise was found in a known format."))

    def _find(self) -> list[Found]:
        collection = self._collection
        exercises: list[Found] = []
        other_folders = []
        for folder in list(collection.folders):
            if any(folder.is_relative_to(native.source) for native in exercises):
                continue
            if collection.has(folder / "cases.py"):
                exercises.append(Found(folder, lambda: iter(())))
            else:
                other_folders.append(folder)
        taken: set[Path] = set()
        for finder in _finders(self._checker.engine.sandbox):
            # The exercises of one format may share a page, and the parts of one file share that file.
            shared: set[Path] = set()
            for found in (found for folder in other_folders for found in finder(collection, folder)):
                if taken.isdisjoint(found.uses):
                    exercises.append(found)
                    shared.update(found.reads)
                    (shared if found.part else taken).update(found.uses)
            taken |= shared
        exercises += list(leftovers.find(collection, exercises, other_folders))
        return sorted(exercises, key=lambda found: found.source.parts)

    def _slug(self, found: Found) -> str:
        """Return a name made from the telling words of its path, which no other exercise of this import has."""
        path = found.source if found.source.is_dir() else found.source.with_suffix("")
        parts = path.relative_to(self._collection.top.parent).parts
        telling = [name for name, _ in itertools.groupby(slug_of(part) for part in parts if part not in _COMMON)]
        if not found.uses:
            telling = [found.source.name]
        elif found.part:
            telling = [found.part]
        elif parts[0] not in _COMMON and len(telling) > 1:
            del telling[0]  # It is the name of the whole collection.
        stem = slug_of("-".join(telling))
        numbered = (f"{stem}-{number}" for number in itertools.count(2))
        slug = next(name for name in itertools.chain([stem], numbered) if name not in self._slugs)
        self._slugs.add(slug)
        return slug

    def convert(self, found: Found) -> Imported:
        """Convert and check one exercise. If no reading of it works, the problems are those of the first."""
        source = self._collection.place(found.source).file
        if found.part:
            source = f"{source}: {found.part}"
        slug = self._slug(found)
        problems: tuple[Text, ...] = ()
        try:
            if not found.uses:
                return self._check_native(found, source, slug)
            for material in found.readings():
                result = self._check_reading(found, material, source, slug)
                if result.exercise:
                    return result
                problems = problems or result.problems
            failure = say("It has no solution.")
        except ExerciseError as error:
            failure = error.text
        except (OSError, RecursionError, ValueError) as error:
            failure = say("Cannot read %(path)s: %(cause)s", path=source, cause=type(error).__name__)
        return Imported(source, None, problems or (places.placed(self._collection, found, failure),))

    def _check_native(self, found: Found, source: str, slug: str) -> Imported:
        """Check an exercise in our own format, whose files are taken as they are."""
        exercise = Exercise(slug, folders.read(found.source, within=self._collection.root))
        if problems := self._checker.check(exercise):
            return Imported(source, None, tuple(problems))
        return Imported(source, exercise, warnings=(*self._checker.warnings(exercise), *fitness.warnings(exercise)))

    def _complete(self, found: Found, material: Material, slug: str) -> None:
        """Fill in what any format may lack."""
        material.guessed_title = material.guessed_title or slug
        material.settings["license"] = material.settings.get("license") or self._collection.licence(found.source)
        # The collection's own name is left out, since an archive may be given any.
        material.settings["source"] = "/".join([".", *found.source.relative_to(self._collection.root).parts])
        if not material.texts.get("starter.py", "").strip():
            material.texts["starter.py"] = starters.for_material(material)

    def _check_reading(self, found: Found, material: Material, source: str, slug: str) -> Imported:
        self._complete(found, material, slug)
        traced_back = partial(places.traced_back, self._collection, found, material)
        try:
            exercise = Exercise(slug, material.files())
            faults = self._checker.check(exercise) or self._passes_anything(exercise)
        except ExerciseError as error:
            faults = [error.text]
        if faults:
            return Imported(source, None, tuple(map(traced_back, _needs_a_browser(material) or faults)))
        warnings = [
            *(
                places.placed(self._collection, found, warning)
                for warning in [*material.warnings, *fitness.warnings(exercise)]
            ),
            *stated_rules.warnings(self._collection, found, material, exercise.settings),
            *map(traced_back, self._checker.warnings(exercise)),
        ]
        return Imported(source, exercise, (), tuple(dict.fromkeys(warnings)), has_own_title=bool(material.title))

    def _passes_anything(self, exercise: Exercise) -> list[Text]:
        key = self._checker.engine.key(exercise, 0)

        def passes(program: str) -> bool:
            return verdicts.grade_cases(key, program, key.entries).verdict is Verdict.PASSED

        # Where the starter gives every function's body, the work lies elsewhere, and the tests need not check them.
        is_about_bodies = not starters.gives_every_body(exercise.starter, exercise.solution) or passes(exercise.starter)
        hollow = pycode.hollow(exercise.solution)
        if passes("") or (hollow and is_about_bodies and passes(hollow)):
            return [say("Its tests accept a program that does nothing.")]
        return []


def _needs_a_browser(material: Material) -> list[Text]:
    modules = sorted(imported_names(material.code) & _OF_A_BROWSER)
    return [say("It needs a browser, for `%(name)s`.", name=", ".join(modules))] if modules else []
