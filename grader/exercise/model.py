"""An exercise is an immutable set of files; its revision is their hash."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.exercise import data_files
from grader.exercise.data_files import DATA_SUFFIXES as DATA_SUFFIXES
from grader.exercise.data_files import MAX_DATA as MAX_DATA
from grader.exercise.front_matter import FRONT_MATTER as FRONT_MATTER
from grader.exercise.front_matter import FrontMatter
from grader.exercise.problems import ExerciseError as ExerciseError
from grader.exercise.problems import Place
from grader.exercise.settings import Settings
from grader.i18n import Text, say

REQUIRED = ("prompt.md", "cases.py", "solution.py")
REQUIRED_FOR_SQL = ("prompt.md", "cases.py", "solution.sql", "database.sql")
_NOT_HELPERS = ("cases.py", "solution.py", "preamble.py", "starter.py")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
_FENCE = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]*(\S.*?)[ \t#]*$|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
_MESSAGE = re.compile(r"^# message(\.en)?:(.*(?:\n#  .*)*)", re.MULTILINE)
_SQL_MESSAGE = re.compile(r"^-- message(\.en)?:(.*(?:\n--  .*)*)", re.MULTILINE)


def text_of(content: bytes) -> str:
    """Raises UnicodeDecodeError."""
    return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))


def imported_names(source: str) -> set[str]:
    """The modules that `source` seems to import, and perhaps a few other words."""
    return {name for found in _IMPORT.findall(source) for name in re.findall(r"\w+", " ".join(found))}


def modules_imported_in(files: Mapping[str, bytes]) -> set[str]:
    """The modules that an exercise's own code seems to import. Its attempts stand for students, and do not count."""
    sources = [content for name, content in files.items() if re.fullmatch(r"[^/]+\.py", name)]
    return {module for source in sources for module in imported_names(source.decode("utf-8-sig", "replace"))}


def required_files(names: Collection[str]) -> tuple[str, ...]:
    """Return the files that an exercise needs, given those that it has."""
    is_meant_for_sql = "solution.py" not in names and ("solution.sql" in names or "database.sql" in names)
    return REQUIRED_FOR_SQL if is_meant_for_sql else REQUIRED


def without_code_blocks(markdown: str) -> str:
    """Return a copy of the same length and lines, with spaces in place of each block of code."""
    return _FENCE.sub(lambda fence: re.sub(r".", " ", fence[0]), markdown)


def _first_heading(markdown: str, place: Place) -> re.Match[str]:
    """Find a prompt's title. If it has none, blame `place`."""
    heading = _HEADING.search(without_code_blocks(markdown))
    if not heading:
        raise place.error(say("The prompt needs a heading, such as `# Title`."))
    return heading


def retitled(prompt: str, title: str) -> str:
    """Return the text of a prompt's file with another title."""
    markdown = FRONT_MATTER.sub("", prompt)
    heading = _first_heading(markdown, Place("prompt.md"))
    return f"{prompt.removesuffix(markdown)}{markdown[: heading.start()]}# {title}{markdown[heading.end() :]}"


@dataclass(frozen=True)
class Attempt:
    """A program that must earn `verdict`. A submission that behaves like it gets its `message`."""

    file: str
    verdict: str
    source: str
    message: Text | None


@dataclass(frozen=True, eq=False)
class Exercise:
    slug: str
    files: Mapping[str, bytes]

    def __post_init__(self) -> None:
        for name in required_files(self.files):
            if name not in self.files:
                raise Place(name).error(say("%(slug)s has no %(file)s.", slug=self.slug, file=name))
        for name in self.files:
            if name.endswith((".py", ".md", self.suffix)):
                self.read(name)
        for index, name in enumerate(self.settings.modules):
            if name not in self.helpers:
                place = self.front_matter.place("modules", index)
                if name.endswith(".py"):
                    raise place.error(say("Name the module `%(name)s` without its `.py`.", name=name))
                raise place.error(say("%(slug)s has no %(file)s.", slug=self.slug, file=name + ".py"))
        text_files = data_files.text_files(self.files)
        if sum(map(len, text_files.values())) > MAX_DATA:
            largest = max(text_files, key=lambda name: len(text_files[name]))
            raise Place(largest).error(say("An exercise's data files may take 1 MB at most."))
        _ = self.title

    def read(self, name: str) -> str:
        """The text of a file, or an empty string if there is none."""
        try:
            return text_of(self.files.get(name, b""))
        except UnicodeDecodeError as error:
            place = Place(name, error.object.count(b"\n", 0, error.start) + 1)
            raise place.error(say("%(file)s is not UTF-8 text: save it as UTF-8.", file=name)) from error

    def place_of(self, snippet: str, *names: str) -> Place:
        """Return where `snippet` first stands in one of these files, or else the first of them."""
        for name in names:
            text = self.read(name)
            if snippet in text:
                return Place.at_offset(name, text, text.index(snippet))
        return Place(names[0])

    @cached_property
    def revision(self) -> str:
        digest = hashlib.sha256(self.slug.encode())
        for name, content in sorted(self.files.items()):
            digest.update(f"\0{name}\0{len(content)}\0".encode() + content)
        return digest.hexdigest()[:20]

    @cached_property
    def front_matter(self) -> FrontMatter:
        return FrontMatter(self.read("prompt.md"))

    @property
    def settings(self) -> Settings:
        return self.front_matter.settings

    def file_for(self, stem: str, language: str) -> str:
        """Return the name of the file that holds the prompt or the remarks in `language`."""
        translated = f"{stem}.{language}.md"
        return translated if translated in self.files else f"{stem}.md"

    def _markdown(self, stem: str, language: str) -> str:
        return FRONT_MATTER.sub("", self.read(self.file_for(stem, language)))

    def _split_prompt(self, language: str) -> tuple[str, str]:
        """Return a prompt's title, and the rest of its text."""
        file = self.file_for("prompt", language)
        text = self._markdown("prompt", language)
        lines_of_front_matter = self.read(file).count("\n") - text.count("\n")
        heading = _first_heading(text, Place(file, lines_of_front_matter + 1))
        return (heading[1] or heading[2]).replace("`", ""), text[: heading.start()] + text[heading.end() :]

    @cached_property
    def title(self) -> Text:
        return Text(self._split_prompt("fr")[0], self._split_prompt("en")[0])

    def prompt(self, language: str) -> str:
        """Without its front matter and title."""
        return self._split_prompt(language)[1]

    def remarks(self, language: str) -> str:
        return self._markdown("remarks", language)

    @property
    def is_sql(self) -> bool:
        """Whether students answer it in SQL, and not in Python."""
        return "solution.sql" in self.files and "solution.py" not in self.files

    @property
    def suffix(self) -> str:
        """How the file of an answer ends."""
        return ".sql" if self.is_sql else ".py"

    @cached_property
    def preamble(self) -> str:
        return self.read("preamble.py")

    @property
    def starter(self) -> str:
        return self.read("starter" + self.suffix)

    @property
    def solution(self) -> str:
        return self.read("solution" + self.suffix)

    @cached_property
    def database(self) -> str:
        """The statements that make the database of an SQL exercise."""
        return self.read("database.sql")

    @cached_property
    def helpers(self) -> dict[str, str]:
        """The modules that `cases.py` may import."""
        names = [name for name in self.files if re.fullmatch(r"\w+\.py", name) and name not in _NOT_HELPERS]
        return {name.removesuffix(".py"): self.read(name) for name in names}

    def helpers_of(self, names: Iterable[str]) -> dict[str, str]:
        """Those named, and those that they import."""
        found: dict[str, str] = {}
        waiting = list(names)
        for name in waiting:
            if name in self.helpers and name not in found:
                found[name] = self.helpers[name]
                waiting += sorted(imported_names(found[name]))
        return found

    @cached_property
    def data(self) -> dict[str, bytes]:
        """What `open()` reads."""
        return data_files.text_files(self.files) | data_files.within_limit(self.files, self.pictures_and_databases)

    @cached_property
    def pictures_and_databases(self) -> list[str]:
        """The names of the images and databases that are meant for programs. `data` has those that fit."""
        return [] if self.is_sql else data_files.pictures_and_databases(self.files, modules_imported_in(self.files))

    @cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        names = sorted(name for name in self.files if re.fullmatch(rf"attempts/[^/]+\{self.suffix}", name))
        return tuple(self._attempt(name) for name in names)

    def _attempt(self, name: str) -> Attempt:
        source = self.read(name)
        pattern, continuation = (_SQL_MESSAGE, "\n--") if self.is_sql else (_MESSAGE, "\n#")
        said = {en: " ".join(text.replace(continuation, "").split()) for en, text in pattern.findall(source)}
        message = Text(said[""], said.get(".en", said[""])) if "" in said else None
        return Attempt(name, name.removeprefix("attempts/").partition(".")[0], source, message)
