"""The files that an import may read."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from grader.exercise.model import text_of
from grader.exercise.problems import Place
from grader.i18n import say

MAX_TEXT, MAX_FILE = 500_000, 2_000_000
_ROOT_MARKS = ("mkdocs.yml", ".git", "LICENSE", "LICENSE.md")
_LEFT_OUT = {"node_modules", "__pycache__", "__MACOSX", "venv"}


def _walk(top: Path, *, is_shallow: bool = False) -> Iterator[Path]:
    """Yield the visible files under `top`. A shallow walk stops in its own subfolders."""
    for folder, subfolders, names in os.walk(top):
        if is_shallow and Path(folder) != top:
            subfolders.clear()
        subfolders[:] = sorted(each for each in subfolders if each[0] != "." and each not in _LEFT_OUT)
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")


class Collection:
    """Exercises are looked for under `top`. Their images, inclusions and licence may be anywhere in its project."""

    def __init__(self, top: Path, *, stands_alone: bool, is_shallow: bool = False) -> None:
        self.top = top.resolve()
        above = [] if stands_alone else [self.top, *self.top.parents[:4]]
        self.root = next((each for each in above if any((each / mark).exists() for mark in _ROOT_MARKS)), self.top)
        self.folders: dict[Path, list[Path]] = defaultdict(list)
        for path in filter(self.has, _walk(self.top, is_shallow=is_shallow)):
            self.folders[path.parent].append(path)

    def has(self, path: Path) -> bool:
        return os.path.isfile(path) and path.resolve().is_relative_to(self.root)  # noqa: PTH113 - it never raises

    def first(self, *paths: Path) -> Path | None:
        return next(filter(self.has, paths), None)

    def under(self, folder: Path) -> list[Path]:
        """Return the visible files of a folder and of its subfolders."""
        return [path for other, paths in self.folders.items() if other.is_relative_to(folder) for path in paths]

    def upwards(self, path: Path) -> list[Path]:
        return [each for each in path.parents if each.is_relative_to(self.root)]

    def place(self, path: Path, line: int | None = None) -> Place:
        """Return a file or a line of it, named from where the import started."""
        return Place(Path(os.path.relpath(path, self.top)).as_posix(), line)

    def content(self, path: Path, most: int = MAX_FILE) -> bytes:
        if not self.has(path):
            raise self.place(path).error(say("This file is missing."))
        if path.stat().st_size > most:
            raise self.place(path).error(say("This file takes more than %(most)s kB.", most=most // 1000))
        return path.read_bytes()

    def text(self, path: Path | None) -> str:
        if not path:
            return ""
        try:
            return text_of(self.content(path, MAX_TEXT))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.place(path, line).error(say("This file is not UTF-8 text: save it as UTF-8.")) from error

    def glance(self, path: Path) -> str:
        """Enough to recognise a format, even in a file that `text` will refuse."""
        if not self.has(path) or not os.access(path, os.R_OK):
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(MAX_TEXT)

    @cached_property
    def all_files(self) -> list[Path]:
        return list(_walk(self.root))

    def image(self, page: Path, address: str) -> Path | None:
        """A page that is included in another gives its images' paths from there."""
        tail = "/" + re.sub(r"^[./]+", "", address)
        return self.first(page.parent / address) or self.first(
            *(each for each in self.all_files if each.as_posix().endswith(tail))
        )

    def licence(self, path: Path) -> str:
        found = self.first(*(each / name for each in self.upwards(path) for name in ("LICENSE", "LICENSE.md")))
        lines = [line.strip("#= \t") for line in self.glance(found).strip().split("\n")[:4]] if found else []
        return ", ".join([*lines[:1], *(line for line in lines[1:] if line.startswith("Copyright"))])[:200]
