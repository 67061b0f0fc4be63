"""An exercise is an immutable set of files; its revision is their hash."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.exercise import data_files, paper_folders
from grader.exercise.data_files import DATA_SUFFIXES as DATA_SUFFIXES
from grader.exercise.data_files import MAX_DATA as MAX_DATA
from grader.exercise.front_matter import FRONT_MATTER as FRONT_MATTER
from grader.exercise.front_matter import FrontMatter
from grader.exercise.paper import ANSWERS_FILE, MAIN, Paper, is_answers_file
from grader.exercise.paper_folders import ATTEMPTS, SOLUTION, STARTER, PaperFolders
from grader.exercise.problems import ExerciseError as ExerciseError
from grader.exercise.problems import Place
from grader.exercise.settings import Settings
from grader.i18n import Text, say

REQUIRED = ("prompt.md", "cases.py", "solution.py")
REQUIRED_FOR_SQL = ("prompt.md", "cases.py", "solution.sql", "database.sql")
_NOT_HELPERS = ("cases.py", "solution.py", "preamble.py", "starter.py")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
_OWN_CODE = re.compile(r"(starter/|solution/)?[^/]+\.py")
_QUESTION = re.compile(r"\b(ask_(choice|value|tests|text)|checkpoint)\s*\(")
_FENCE = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]*(\S.*?)[ \t#]*$|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
_MESSAGE = re.compile(r"^# message(\.en)?:(.*(?:\n#  .*)*)", re.MULTILINE)
_SQL_MESSAGE = re.compile(r"^-- message(\.en)?:(.*(?:\n--  .*)*)", re.MULTILINE)


def text_of(content: bytes) -> str:
    """Raises UnicodeDecodeError."""
    return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")


def imported_names(source: str) -> set[str]:
    """The modules that `source` seems to import, and perhaps a few other words."""
    return {name for found in _IMPORT.findall(source) for name in re.findall(r"\w+", " ".join(found))}


def modules_imported_in(files: Mapping[str, bytes]) -> set[str]:
    """The modules that an exercise's own code seems to import. Its attempts stand for students, and do not count."""
    sources = [content for name, content in files.items() if _OWN_CODE.fullmatch(name)]
    return {module for source in sources for module in imported_names(source.decode("utf-8-sig", "replace"))}


def required_files(names: Collection[str]) -> tuple[str, ...]:
    """Return the files that an exercise with code needs, given those that it has."""
    # An exercise of questions alone may keep its right answers in the solution's folder.
    has_solution_folder = paper_folders.has_folder(set(names) - {SOLUTION + ANSWERS_FILE}, SOLUTION)
    if has_solution_folder and "solution.py" not in names and "solution.sql" not in names:
        return ("prompt.md", "cases.py", SOLUTION + MAIN)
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
    """A paper that must earn `verdict`. A submission that behaves like it gets its `message`."""

    # Its one file, or in a folder its main file. Without code, that is its `answers.json`.
    file: str
    verdict: str
    # The packed paper. A file that it lacks is the solution's.
    source: str
    message: Text | None

    @property
    def folder(self) -> str:
        """Its folder with the last slash, or an empty string if it is one file."""
        return self.file.rpartition("/")[0] + "/" if self.file.count("/") > 1 else ""

    @property
    def name(self) -> str:
        """Its verdict and its own name, as in `wrong.idea`."""
        return (self.folder.removesuffix("/") or self.file.rpartition(".")[0]).removeprefix(ATTEMPTS)


@dataclass(frozen=True, eq=False)
class Exercise:
    slug: str
    files: Mapping[str, bytes]

    def __post_init__(self) -> None:
        for name in required_files(self.files):
            if name not in self.files and not (name == "solution.py" and self._has_only_questions):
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
        text_files = data_files.text_files(self._public_files)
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

    @cached_property
    def mentions_questions(self) -> bool:
        """Whether `cases.py`, or a module that it imports, seems to ask any. Only running it can tell for sure."""
        cases = self.read("cases.py")
        helpers = self.helpers_of(imported_names(cases)).values()
        declaring_helpers = [source for source in helpers if "grader" in imported_names(source)]
        return any(_QUESTION.search(source) for source in (cases, *declaring_helpers))

    @property
    def _has_only_questions(self) -> bool:
        has_starter = any(name == "starter.py" or re.fullmatch(r"starter/.*\.py", name) for name in self.files)
        return self.mentions_questions and not has_starter

    @property
    def has_code(self) -> bool:
        """Whether students write code. They do not in an exercise of questions alone, which has no solution."""
        return self.solution_file in self.files

    @cached_property
    def solution_file(self) -> str:
        """The name of the reference's main file."""
        one_file = "solution" + self.suffix
        return SOLUTION + MAIN if one_file not in self.files and SOLUTION + MAIN in self.files else one_file

    @property
    def starter_file(self) -> str:
        """The name of the starter's main file, which may not exist."""
        return STARTER + self._main_name if STARTER in self.folders.papers else "starter" + self.suffix

    @property
    def _main_name(self) -> str:
        return "main" + self.suffix

    @property
    def _may_have_other_folders(self) -> bool:
        """Whether this may be an exercise from before papers had folders, which must work whatever those hold."""
        return "solution" + self.suffix in self.files and not self.mentions_questions

    @cached_property
    def folders(self) -> PaperFolders:
        """The starter, the solution and the attempts that are folders."""
        if not paper_folders.among(self.files):  # Most have none, and need not have their modules read at the start.
            return PaperFolders({}, {})
        main_name = self._main_name if self.has_code else None
        return paper_folders.read(self.files, self.helpers, main_name, strict=not self._may_have_other_folders)

    @cached_property
    def starter_paper(self) -> Paper:
        """What students start from. With no starter, each file of the solution is there, and empty."""
        if STARTER in self.folders.papers:
            return self.folders.papers[STARTER]
        tabs = self.folders.papers[SOLUTION].files if SOLUTION in self.folders.papers else ()
        return Paper(dict.fromkeys(tabs, "") | {MAIN: self.read("starter" + self.suffix)})

    @cached_property
    def solution_paper(self) -> Paper:
        """The reference, with no answers. A file that it lacks is the starter's."""
        folder = self.folders.papers.get(SOLUTION)
        own_files = folder.files if folder else {MAIN: self.read(self.solution_file)}
        if self._may_have_other_folders and not self._names_file_of_starter:
            return Paper(own_files)
        return Paper({**self.starter_paper.files, **own_files})

    @property
    def _names_file_of_starter(self) -> bool:
        """Whether the solution or the cases name a file of the starter besides its main one."""
        words = set(re.findall(r"\w+", self.read(self.solution_file) + "\n" + self.read("cases.py")))
        return any(file.removesuffix(".py") in words for file in self.starter_paper.files if file != MAIN)

    @cached_property
    def starter(self) -> str:
        """The starter, as a packed paper."""
        return self.starter_paper.packed()

    @cached_property
    def solution(self) -> str:
        """The reference, as a packed paper."""
        return self.solution_paper.packed()

    def path_in_starter(self, file: str) -> str:
        """Return the name of the exercise's file that holds one file of the starter."""
        return self.starter_file if file == MAIN else STARTER + file

    def path_in_solution(self, file: str) -> str:
        """Return the name of the exercise's file that holds one file of the reference."""
        if file == MAIN:
            return self.solution_file
        is_own = SOLUTION in self.folders.papers and file in self.folders.papers[SOLUTION].files
        return SOLUTION + file if is_own else STARTER + file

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
    def _public_files(self) -> dict[str, bytes]:
        """The files that may be data, by the names under which programs open them."""
        files = data_files.without_private(self.files)
        if any(map(is_answers_file, files)) and self.mentions_questions:
            files = data_files.without_answers(files)
        if STARTER in self.folders.papers:
            return data_files.with_those_of_starter(files, keeps_paths=self._may_have_other_folders)
        return files

    @cached_property
    def data(self) -> dict[str, bytes]:
        """What `open()` reads."""
        files = self._public_files
        return data_files.text_files(files) | data_files.within_limit(files, self.pictures_and_databases)

    @cached_property
    def pictures_and_databases(self) -> list[str]:
        """The names of the images and databases that are meant for programs. `data` has those that fit."""
        if self.is_sql:
            return []
        return data_files.pictures_and_databases(self._public_files, modules_imported_in(self.files))

    @cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        names = [name for name in self.files if re.fullmatch(rf"attempts/[^/]+\{self.suffix}", name)]
        papers = {name: Paper({MAIN: self.read(name)}) for name in names}
        for folder, paper in self.folders.papers.items():
            if folder.startswith(ATTEMPTS):
                has_main = folder + self._main_name in self.files
                papers[folder + (self._main_name if has_main else ANSWERS_FILE)] = paper
        return tuple(self._attempt(name, papers[name]) for name in sorted(papers))

    def _attempt(self, file: str, paper: Paper) -> Attempt:
        pattern, continuation = (_SQL_MESSAGE, "\n--") if self.is_sql else (_MESSAGE, "\n#")
        said = {en: " ".join(text.replace(continuation, "").split()) for en, text in pattern.findall(paper.main)}
        message = Text(said[""], said.get(".en", said[""])) if "" in said else None
        whole_paper = Paper({**self.solution_paper.files, **paper.files}, paper.answers)
        return Attempt(file, re.split(r"[./]", file.removeprefix(ATTEMPTS))[0], whole_paper.packed(), message)
