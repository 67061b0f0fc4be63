"""The source of a program that has several files: one text, in which each file's lines follow those of the last.

So one number names a line of any file, and whatever reads a program, from the policy to the clues, reads all of it.
The main file comes first, and a comment stands before each of the others. The source of one file is that file's text.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MAIN = "main.py"

_MARK = "#\x01file "
_HEADING = re.compile(rf"\n{_MARK}([^\n]*)\n")
_LINE_IN_MESSAGE = re.compile(r"(?<=\bline )\d{1,7}\b")


@dataclass(frozen=True)
class SourceFile:
    """One file of a joined source, in which `first_line` is the number of its first line."""

    name: str
    text: str
    first_line: int

    @property
    def module(self) -> str:
        return self.name.removesuffix(".py")

    @property
    def lines(self) -> range:
        """The numbers that its lines have in the joined source."""
        return range(self.first_line, self.first_line + self.text.count("\n") + 1)

    @property
    def at_its_lines(self) -> str:
        """Its text after as many empty lines as give each of its own the same number as in the joined source."""
        return "\n" * (self.first_line - 1) + self.text


def without_headings(text: str) -> str:
    """Return a file's text with nothing in it that could pass for the start of another file."""
    return text.replace("\n" + _MARK, "\n " + _MARK)


def join(files: Mapping[str, str]) -> str:
    """Return the source of these files, by name. One of them is `MAIN`."""
    others = [f"\n{_MARK}{name}" + without_headings("\n" + text) for name, text in files.items() if name != MAIN]
    return without_headings(files[MAIN]) + "".join(others)


def split(source: str) -> list[SourceFile]:
    """Return the files of a source, starting with the main one."""
    main_text, *others = _HEADING.split(source)
    files = [SourceFile(MAIN, main_text, 1)]
    for name, text in zip(others[::2], others[1::2], strict=True):
        files.append(SourceFile(name, text, files[-1].lines.stop + 1))
    return files


def texts(source: str) -> dict[str, str]:
    """Return the text of each file of a source, by name."""
    return {file.name: file.text for file in split(source)}


def file_at(files: Sequence[SourceFile], line: int) -> SourceFile:
    """Return the file to which a line of the joined source belongs."""
    return next((file for file in reversed(files) if file.first_line <= line), files[0])


def locate(files: Sequence[SourceFile], line: int) -> tuple[str, int]:
    """Return the name of the file to which a line of the joined source belongs, and its number in that file."""
    file = file_at(files, line)
    return file.name, line - file.first_line + 1


def with_own_line_numbers(files: Sequence[SourceFile], message: str) -> str:
    """Return Python's message on a syntax error, in which each line is counted from the start of its file."""

    def own_number(number: re.Match[str]) -> str:
        line = int(number[0])
        return str(locate(files, line)[1] if line in file_at(files, line).lines else line)

    return _LINE_IN_MESSAGE.sub(own_number, message)
