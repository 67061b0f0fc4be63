"""An exercise is an immutable set of files; its revision is their hash."""

import codecs
import hashlib
import keyword
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from grader.exercise.problems import ExerciseError as ExerciseError
from grader.i18n import Text, say

REQUIRED = ("prompt.md", "cases.py", "solution.py")
DATA_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".dat", ".xml", ".pbm", ".pgm", ".ppm")
MAX_DATA = 1024 * 1024
_NOT_HELPERS = ("cases.py", "solution.py", "preamble.py", "starter.py")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]*(\S.*?)[ \t#]*$|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
_MESSAGE = re.compile(r"^# message(\.en)?:(.*(?:\n#  .*)*)", re.MULTILINE)


def text_of(content: bytes) -> str:
    """Raises UnicodeDecodeError."""
    return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))


def imported_names(source: str) -> set[str]:
    """The modules that `source` seems to import, and perhaps a few other words."""
    return {name for found in _IMPORT.findall(source) for name in re.findall(r"\w+", " ".join(found))}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class LimitSettings(_Strict):
    time: Annotated[float, Field(ge=1, le=10)] | None = None
    memory: Annotated[int, Field(ge=32, le=1024)] = 256
    output: Annotated[int, Field(ge=1, le=1024)] = 512
    steps: Annotated[int, Field(ge=1, le=10**9)] | None = None


class Settings(_Strict):
    """The front matter of `prompt.md`."""

    order: int = 1000
    tags: tuple[str, ...] = ()
    author: str = ""
    license: str = ""
    source: str = ""
    attempts: Annotated[int, Field(ge=1)] | None = None
    hide_preamble: bool = False
    modules: tuple[str, ...] = ()
    limits: LimitSettings = LimitSettings()
    bans: tuple[Annotated[str, Field(pattern=r"^(\.?\w+|[-+*/%&|^<>=!]{1,2})$")], ...] = ()
    requires: tuple[str, ...] = ()
    imports: tuple[str, ...] | None = None

    @field_validator("tags", "bans", "requires", "imports", "modules", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return re.findall(r"[^,\s][^,]*?(?=\s*(?:,|$))", value) if isinstance(value, str) else value

    @property
    def banned_syntax(self) -> set[str]:
        return {ban for ban in self.bans if keyword.iskeyword(ban) or not re.search(r"\w", ban)}


def _first_heading(markdown: str) -> re.Match[str]:
    """Find a prompt's title. The match is on a copy of the same length, in which blocks of code are blanked."""
    heading = _HEADING.search(_FENCE.sub(lambda fence: " " * len(fence[0]), markdown))
    if not heading:
        raise ExerciseError(say("The prompt needs a heading, such as `# Title`."))
    return heading


def retitled(prompt: str, title: str) -> str:
    """Return the text of a prompt's file with another title."""
    markdown = FRONT_MATTER.sub("", prompt)
    heading = _first_heading(markdown)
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
        for name in REQUIRED:
            if name not in self.files:
                raise ExerciseError(say("%(slug)s has no %(file)s.", slug=self.slug, file=name))
        for name in self.files:
            if name.endswith((".py", ".md")):
                self.read(name)
        for name in set(self.settings.modules) - self.helpers.keys():
            raise ExerciseError(say("%(slug)s has no %(file)s.", slug=self.slug, file=name + ".py"))
        if sum(map(len, self.data.values())) > MAX_DATA:
            raise ExerciseError(say("An exercise's data files may take 1 MB at most."))
        _ = self.title

    def read(self, name: str) -> str:
        """The text of a file, or an empty string if there is none."""
        try:
            return text_of(self.files.get(name, b""))
        except UnicodeDecodeError as error:
            raise ExerciseError(say("%(file)s is not UTF-8 text: save it as UTF-8.", file=name)) from error

    @cached_property
    def revision(self) -> str:
        digest = hashlib.sha256(self.slug.encode())
        for name, content in sorted(self.files.items()):
            digest.update(f"\0{name}\0{len(content)}\0".encode() + content)
        return digest.hexdigest()[:20]

    @cached_property
    def settings(self) -> Settings:
        found = FRONT_MATTER.match(self.read("prompt.md"))
        try:
            return Settings.model_validate(yaml.safe_load(found[1] if found else "") or {})
        except yaml.YAMLError as error:
            cause = str(error)
        except ValidationError as error:
            cause = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise ExerciseError(say("The front matter of prompt.md is wrong: %(cause)s", cause=cause))

    def _markdown(self, stem: str, language: str) -> str:
        translated = f"{stem}.{language}.md"
        return FRONT_MATTER.sub("", self.read(translated if translated in self.files else f"{stem}.md"))

    def _split_prompt(self, language: str) -> tuple[str, str]:
        text = self._markdown("prompt", language)
        heading = _first_heading(text)
        return (heading[1] or heading[2]).replace("`", ""), text[: heading.start()] + text[heading.end() :]

    @cached_property
    def title(self) -> Text:
        return Text(self._split_prompt("fr")[0], self._split_prompt("en")[0])

    def prompt(self, language: str) -> str:
        """Without its front matter and title."""
        return self._split_prompt(language)[1]

    def remarks(self, language: str) -> str:
        return self._markdown("remarks", language)

    @cached_property
    def preamble(self) -> str:
        return self.read("preamble.py")

    @property
    def starter(self) -> str:
        return self.read("starter.py")

    @property
    def solution(self) -> str:
        return self.read("solution.py")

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
        names = [name for name in self.files if name.lower().endswith(DATA_SUFFIXES)]
        return {name: self.files[name].removeprefix(codecs.BOM_UTF8) for name in names}

    @cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        names = sorted(name for name in self.files if re.fullmatch(r"attempts/[^/]+\.py", name))
        return tuple(self._attempt(name) for name in names)

    def _attempt(self, name: str) -> Attempt:
        source = self.read(name)
        said = {en: " ".join(text.replace("\n#", "").split()) for en, text in _MESSAGE.findall(source)}
        message = Text(said[""], said.get(".en", said[""])) if "" in said else None
        return Attempt(name, name.removeprefix("attempts/").partition(".")[0], source, message)
