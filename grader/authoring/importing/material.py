"""What a reader of a format hands over, and the folder that it becomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from grader.authoring.importing.collection import Collection
from grader.exercise.model import DATA_SUFFIXES, imported_names
from grader.i18n import Text


@dataclass
class Material:
    """`texts` are files by name, `prompt.md` without its title. `settings` are its front matter."""

    title: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    binaries: dict[str, bytes] = field(default_factory=dict)
    settings: dict[str, object] = field(default_factory=dict)
    warnings: list[Text] = field(default_factory=list)

    @property
    def code(self) -> str:
        return "\n".join(text for name, text in self.texts.items() if name.endswith(".py"))

    def take_neighbours(self, collection: Collection, folder: Path, *but: str) -> None:
        """The modules that the code imports and the data files that it names, from beside its source."""

        def is_local(name: str) -> bool:
            return name not in but and collection.has(folder / f"{name}.py")

        while wanted := [n for n in sorted(imported_names(self.code)) if is_local(n) and f"{n}.py" not in self.texts]:
            self.texts |= {f"{name}.py": collection.text(folder / f"{name}.py") for name in wanted}
        own = "\n".join(self.texts.get(name, "") for name in ("solution.py", "starter.py", "preamble.py"))
        self.settings["modules"] = sorted(filter(is_local, imported_names(own)))
        code = self.code
        for path in (path for each in (folder, folder / "data") for path in collection.folders.get(each, ())):
            name = path.relative_to(folder).as_posix()
            if path.suffix.lower() in DATA_SUFFIXES and name in code:
                self.binaries[name] = collection.content(path)

    def files(self) -> dict[str, bytes]:
        settings = {name: value for name, value in self.settings.items() if value}
        front = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=1000)
        prompt = f"---\n{front}---\n\n# {' '.join(self.title.split())}\n\n{self.texts.get('prompt.md', '').strip()}"
        texts = {name: text for name, text in (self.texts | {"prompt.md": prompt}).items() if text.strip()}
        return {name: text.strip("\n").rstrip().encode() + b"\n" for name, text in texts.items()} | self.binaries


@dataclass(frozen=True)
class Found:
    """`readings` yields the ways to read one exercise, the most faithful first, or raises ExerciseError."""

    source: Path
    readings: Callable[[], Iterator[Material]]
    uses: tuple[Path, ...] = ()
