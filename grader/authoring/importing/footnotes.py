"""Keeps a page's footnotes and the addresses of its links, which are often far below the text that uses them."""

import re
import textwrap

_NOTE = re.compile(r"^[ \t]*\[\^([^]\n]+)\]:[ \t]*(.*(?:\n(?:[ \t]*\n)*(?: {4}|\t).*|\n[^\s[#].*)*)\n?", re.MULTILINE)
# The first alternative passes over code, in which `[^a-z]` is a regular expression.
_MARK = re.compile(r"`[^`\n]+`|\[\^([^]\n]+)\](?!:)")
_ADDRESS = re.compile(r"^\[([^]^\n][^]\n]*)\]: *\S.*$", re.MULTILINE)


class Footnotes:
    """The footnotes of one page. Prompts have none, so they become numbered paragraphs at the end."""

    def __init__(self, page: str) -> None:
        self._notes = {note[1]: note[2] for note in _NOTE.finditer(page)}
        self._addresses = {address[1]: address[0] for address in _ADDRESS.finditer(page)}
        self._used: list[str] = []

    def _numbered(self, mark: re.Match[str]) -> str:
        if mark[1] not in self._notes:
            return mark[0]
        if mark[1] not in self._used:
            self._used.append(mark[1])
        return f"<sup>{self._used.index(mark[1]) + 1}</sup>"

    def marked(self, words: str) -> str:
        """Return text that is outside the blocks of code, without its notes, and with numbers for their marks."""
        return _MARK.sub(self._numbered, _NOTE.sub("", words))

    def ending(self, text: str) -> str:
        """Return the notes that were marked so far, and the addresses that `text` uses and lacks."""
        paragraphs = []
        for number, name in enumerate(self._used, 1):  # A note may mark another, and so lengthen the list.
            first_line, _, rest = self._notes[name].partition("\n")
            note = _MARK.sub(self._numbered, f"{first_line}\n{textwrap.dedent(rest)}".strip())
            paragraphs.append(f"<sup>{number}</sup> {note}")
        whole = "\n".join([text, *paragraphs])
        paragraphs += [line for name, line in self._addresses.items() if f"[{name}]" in whole and line not in whole]
        return "".join(f"\n\n{paragraph}" for paragraph in paragraphs)
