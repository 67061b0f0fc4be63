"""Decides which of an exercise's files a program can open. Students can download those too."""

import codecs
import re
from collections.abc import Mapping, Set
from urllib.parse import unquote

from grader.exercise.paper import ANSWERS_FILE, is_answers_file
from grader.exercise.paper_folders import ATTEMPTS, SOLUTION, STARTER
from grader.exercise.problems import Place
from grader.i18n import say

DATA_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".dat", ".xml", ".pbm", ".pgm", ".ppm")
MAX_DATA = 1024 * 1024
# These are data only in an exercise that imports a package which reads them.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3", ".sql")
MAX_PICTURES_AND_DATABASES = 2 * 1024 * 1024

_ALL_SUFFIXES = (*DATA_SUFFIXES, *PICTURE_SUFFIXES, *DATABASE_SUFFIXES)
_IMAGE_PACKAGES = frozenset({"PIL", "matplotlib", "pylab"})
_SHOWN_IMAGE = re.compile(r"!\[[^\]\n]*\]\([^)\n]*\)|<img\b[^>]*>|^ {0,3}\[[^\]\n]+\]:.*", re.MULTILINE)
_PUBLIC_TEXT = re.compile(r"prompt(\.\w+)?\.md|(?!solution\.py)(starter/)?[^/]+\.py")


def is_private(name: str) -> bool:
    """Say whether a file is in the folder of the solution or of the attempts, of which nothing is ever data."""
    return name.lower().startswith((SOLUTION, ATTEMPTS))


def without_private(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if not is_private(name)}


def without_answers(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Leave out each `answers.json`, which an author may have left beside the questions after trying them."""
    return {name: content for name, content in files.items() if not is_answers_file(name)}


def with_those_of_starter(files: Mapping[str, bytes], *, keeps_paths: bool) -> dict[str, bytes]:
    """Return the files, in which the data of the starter's folder have their plain names.

    With `keeps_paths` they have their whole paths too, and a file that already has such a plain name comes first.
    """
    renamed = dict(files)
    for path, content in files.items():
        if not path.startswith(STARTER) or not path.lower().endswith(_ALL_SUFFIXES):
            continue
        if not keeps_paths:
            del renamed[path]
        name = path.removeprefix(STARTER)
        if name != ANSWERS_FILE and renamed.setdefault(name, content) != content and not keeps_paths:
            raise Place(path).error(
                say("The exercise has another `%(name)s`, outside this folder. Keep one.", name=name)
            )
    return renamed


def text_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the data files that any program can read."""
    names = [name for name in files if name.lower().endswith(DATA_SUFFIXES)]
    return {name: files[name].removeprefix(codecs.BOM_UTF8) for name in names}


def suffixes_read_by(imported: Set[str]) -> tuple[str, ...]:
    """Return how the files end that these modules add to the data."""
    pictures = PICTURE_SUFFIXES if imported & _IMAGE_PACKAGES else ()
    databases = DATABASE_SUFFIXES if "sqlite3" in imported else ()
    return pictures + databases


def pictures_and_databases(files: Mapping[str, bytes], imported: Set[str]) -> list[str]:
    """Return the names of the images and databases that an exercise which imports these modules gives to programs."""
    suffixes = suffixes_read_by(imported)
    names = [name for name in files if name.lower().endswith(suffixes)]
    return [
        name for name in names if name != "solution.sql" and not is_private(name) and not _only_illustrates(name, files)
    ]


def within_limit(files: Mapping[str, bytes], names: list[str]) -> dict[str, bytes]:
    """Return as many of these images and databases as fit in their limit, from the smallest."""
    kept = {}
    room = MAX_PICTURES_AND_DATABASES
    for name in sorted(names, key=lambda name: len(files[name])):
        room -= len(files[name])
        if room >= 0:
            kept[name] = files[name].removeprefix(codecs.BOM_UTF8)
    return kept


def _only_illustrates(name: str, files: Mapping[str, bytes]) -> bool:
    """Say whether a text shows an image that nothing asks students to open. It may well show the answer."""
    is_shown = False
    for file, content in files.items():
        if file.endswith((".md", ".py")):
            text = content.decode("utf-8", "replace")
            if _PUBLIC_TEXT.fullmatch(file) and name in _SHOWN_IMAGE.sub("", text):
                return False
            is_shown = is_shown or any(name in unquote(link) for link in _SHOWN_IMAGE.findall(text))
    return is_shown
