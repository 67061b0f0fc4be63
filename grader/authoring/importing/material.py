"""What a reader of a format hands over, and the folder that it becomes."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from grader.authoring.importing.collection import Collection
from grader.exercise import data_files
from grader.exercise.model import DATA_SUFFIXES, Exercise, ExerciseError, imported_names
from grader.grading import packages
from grader.i18n import Text, say
from grader.sandbox.protocol import Program, Rules, Sandbox

_NOT_TESTS = ("solution.py", "starter.py", "preamble.py")


@dataclass
class Material:
    """One reading of an exercise in another format, as the files of one of ours."""

    # The title that the source gives, if any.
    title: str = ""
    # The files by name. `prompt.md` lacks its title and its front matter, which is `settings`.
    texts: dict[str, str] = field(default_factory=dict)
    binaries: dict[str, bytes] = field(default_factory=dict)
    settings: dict[str, object] = field(default_factory=dict)
    warnings: list[Text] = field(default_factory=list)
    # The source files from which each of `texts` was made, where that is not the exercise's main file.
    origins: dict[str, list[Path]] = field(default_factory=dict)
    # A title made from the name of a file or a folder, for when the source gives none.
    guessed_title: str = ""

    @property
    def code(self) -> str:
        return "\n".join(text for name, text in self.texts.items() if name.endswith(".py"))

    @property
    def test_code(self) -> str:
        """All the code but the solution, the starter and the preamble."""
        return "\n".join(text for name, text in self.texts.items() if name.endswith(".py") and name not in _NOT_TESTS)

    @property
    def helper_modules(self) -> dict[str, str]:
        """The modules that a program may import, by file name."""
        listed = self.settings.get("modules")
        return {f"{name}.py": self.texts[f"{name}.py"] for name in (listed if isinstance(listed, list) else ())}

    def program(self, sandbox: Sandbox, source: str, *codes: str) -> Program:
        """Return a program that has the exercise's preamble, modules and data files, and none of its bans.

        Its runtime has what the exercise imports, and what the `codes` that will be run after it do.
        """
        modules = {name.removesuffix(".py"): text for name, text in self.helper_modules.items()}
        data = {name: content.decode("latin-1") for name, content in self.binaries.items()}
        preamble = self.texts.get("preamble.py", "")
        rules = Rules(modules=tuple(modules))
        runtime = packages.runtime_for(sandbox, self.code, *codes)
        return Program(source, preamble, rules, files=data, module_sources=modules, runtime=runtime)

    def blame_missing_packages(self, sandbox: Sandbox) -> None:
        """After its solution has failed, raise MissingPackagesError if it imports what the sandbox cannot offer."""
        stand_ins = {"prompt.md": b"# Untitled", "cases.py": b"", "solution.py": b""}
        code_files = {name: text.encode() for name, text in self.texts.items() if name.endswith(".py")}
        packages.require_offered(sandbox, Exercise("imported", stand_ins | code_files))

    @property
    def data_suffixes(self) -> tuple[str, ...]:
        """How the files end that its programs can open. Images and databases count if it imports what reads them."""
        return DATA_SUFFIXES + data_files.suffixes_read_by(imported_names(self.code))

    def take(self, name: str, collection: Collection, path: Path) -> None:
        """Take a source file as it is, as the file `name`."""
        self.texts[name] = collection.text(path)
        self.origins[name] = [path]

    def take_neighbours(self, collection: Collection, folder: Path, *but: str) -> None:
        """Take from `folder` the modules that the code imports, `but` some, and the data files that it names."""

        def is_local(name: str) -> bool:
            return name not in but and collection.has(folder / f"{name}.py")

        while wanted := [n for n in sorted(imported_names(self.code)) if is_local(n) and f"{n}.py" not in self.texts]:
            for name in wanted:
                self.take(f"{name}.py", collection, folder / f"{name}.py")
        own = "\n".join(self.texts.get(name, "") for name in ("solution.py", "starter.py", "preamble.py"))
        for name in sorted(imported_names(own) - sys.stdlib_module_names):
            if (
                name not in but
                and not is_local(name)
                and any(path.suffix == ".py" for path in collection.under(folder / name))
            ):
                not_a_file = say("It imports the package `%(name)s`. Here each module is a single file.", name=name)
                raise ExerciseError(not_a_file)
        self.settings["modules"] = sorted(filter(is_local, imported_names(own)))
        code, data_suffixes = self.code, self.data_suffixes
        for path in (path for each in (folder, folder / "data") for path in collection.folders.get(each, ())):
            name = path.relative_to(folder).as_posix()
            if path.suffix.lower() in data_suffixes and name in code:
                self.binaries[name] = collection.content(path)

    def files(self) -> dict[str, bytes]:
        settings = {name: value for name, value in self.settings.items() if value}
        front = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=1000)
        title = " ".join((self.title or self.guessed_title).split())
        prompt = f"---\n{front}---\n\n# {title}\n\n{self.texts.get('prompt.md', '').strip()}"
        texts = {name: text for name, text in (self.texts | {"prompt.md": prompt}).items() if text.strip()}
        return {name: text.strip("\n").rstrip().encode() + b"\n" for name, text in texts.items()} | self.binaries


@dataclass(frozen=True)
class Found:
    """Something that looks like an exercise."""

    # Its main file, or its folder.
    source: Path
    # It yields the ways to read the exercise, the most faithful first, or raises ExerciseError.
    readings: Callable[[], Iterator[Material]]
    # The files that are its own, the main one first. An exercise in our own format lists none.
    uses: tuple[Path, ...] = ()
    # The files that it reads and may share with others, such as a page that holds several statements.
    reads: tuple[Path, ...] = ()
    # Where a file holds several exercises: the name of this one.
    part: str = ""
