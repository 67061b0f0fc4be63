"""Cuts a source that Python cannot read into its top-level statements, so that the sound ones can still run.

Python's parser gives up at the first error. So the cuts are made on the text, and the parser then judges each piece.
"""

import ast
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.sandbox.guest.policy import FILENAME

# Closing quotes are optional, so that an unfinished string is scanned once.
_TOKEN = re.compile(
    r"""\#[^\n]*
      | (?P<triple>'''|\"\"\")(?:\\.|(?!(?P=triple)).)*+(?P=triple)?
      | (?P<quote>['"])(?:\\.|(?!(?P=quote))[^\n])*+(?P=quote)?
      | \\\n
      | (?P<opening>[(\[{])
      | (?P<closing>[)\]}])
      | (?P<margin>\n(?=[^\s\#]))
      | (?P<header>(?<!\w)(?:def|class)\ )
    """,
    re.VERBOSE | re.DOTALL,
)
# These three match a line from its start. No bracket can hold a definition, but one may hold a likely statement.
_DEFINITION = re.compile(r"(?:async +)?(?:def|class)\b")
_LIKELY_STATEMENT = re.compile(
    r"^(?:(?:async|def|class|import|from|if|for|while|assert)\b|@\w|print\(|[^\W\d]\w* *=(?!=))", re.MULTILINE
)
_CONTINUATION = re.compile(r"(?:else|elif|except|finally)\b|[)\]}]")

# These match the first line of a piece, after its decorators.
_HEADER = re.compile(r"(?:async +)?(?:def|class)\s+(?P<name>\w+)")
_HEADER_WITHOUT_DEF = re.compile(r"(?:(?P<word>\w+) +)?(?P<name>\w+) *\(.*\) *:")
_ASSIGNMENT = re.compile(r"(?P<names>\w+(?: *, *\w+)*) *(?::[^=]+)?=(?!=)")
_IMPORT = re.compile(r"(?:from +\S+ +)?import +(?P<names>[^#]*)")


@dataclass(frozen=True)
class Piece:
    """Some whole lines of a source, with either their syntax tree or the reason why they have none."""

    text: str
    line: int
    nodes: list[ast.stmt]
    error: SyntaxError | None

    @property
    def last_line(self) -> int:
        """The last line that holds more than a comment."""
        lines = self.text.split("\n")
        filled = [index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
        return self.line + max(filled, default=0)

    @property
    def _first_code_line(self) -> str:
        lines = (line.strip() for line in self.text.split("\n"))
        return next((line for line in lines if line and not line.startswith(("@", "#"))), "")

    @property
    def defined_name(self) -> str | None:
        """The function or class that the piece sets out to define, even if `def` is missing or misspelt."""
        line = self._first_code_line
        if header := _HEADER.match(line):
            return header["name"]
        header = _HEADER_WITHOUT_DEF.match(line)
        if header and not any(keyword.iskeyword(word) for word in header.groups("")):
            return header["name"]
        return None

    @property
    def assigned_names(self) -> set[str]:
        """The names that the piece's first line sets out to assign or to import."""
        line = self._first_code_line
        binding = _IMPORT.match(line) or _ASSIGNMENT.match(line)
        words = re.findall(r"\w+", binding["names"]) if binding else []
        return {word for word in words if not keyword.iskeyword(word)}


def pieces(source: str) -> Iterator[Piece]:
    """Yield the pieces of `source` in order. Each is a top-level statement, as far as the text can tell."""
    start, line = 0, 1
    if source.startswith("\n\n"):  # Empty lines stand in the place of the files before this one.
        start = len(source) - len(source.lstrip("\n"))
        line += start
    while start < len(source):
        piece = _parsed(source[start : _end_of_statement(source, start)], line)
        if piece.error:
            piece = _before_indented_definition(piece) or _before_swallowed_code(piece, source, start) or piece
        yield piece
        start += len(piece.text)
        line += piece.text.count("\n")


def _parsed(text: str, line: int) -> Piece:
    try:
        tree = ast.parse(text, FILENAME)
    except SyntaxError:
        pass
    else:
        return Piece(text, line, ast.increment_lineno(tree, line - 1).body, None)
    try:  # Python's message may name a line too, so the text is read again at its true place.
        return Piece(text, line, ast.parse("\n" * (line - 1) + text, FILENAME).body, None)
    except SyntaxError as error:
        return Piece(text, line, [], error)


def _end_of_statement(source: str, start: int) -> int:
    """Return the offset of the next statement: the next line at the margin, outside any string or bracket."""
    open_brackets = 0
    is_in_decorators = source.startswith("@", start)
    # Where the statement ends if the brackets that are open turn out never to close.
    likely_end = None
    for token in _TOKEN.finditer(source, start):
        offset = token.end()
        if token["opening"]:
            open_brackets += 1
        elif token["closing"]:
            open_brackets = max(0, open_brackets - 1)
            if not open_brackets:
                likely_end = None
        elif token["header"] and is_in_decorators:
            is_in_decorators = False
            open_brackets = 0
        elif is_in_decorators:
            continue
        elif token["margin"] and open_brackets:
            if likely_end is None and _LIKELY_STATEMENT.match(source, offset):
                likely_end = offset
            if _DEFINITION.match(source, offset):
                break
        elif token["margin"] and not _CONTINUATION.match(source, offset):
            return offset
    return likely_end or len(source)


def _before_indented_definition(piece: Piece) -> Piece | None:
    """Return the sound start of a piece whose fault is a stray space before the next definition."""
    if not isinstance(piece.error, IndentationError) or not piece.error.lineno:
        return None
    lines = piece.text.split("\n")
    index = piece.error.lineno - piece.line
    if not 0 < index < len(lines) or not _DEFINITION.match(lines[index].lstrip()):
        return None
    start = _parsed("\n".join(lines[:index]) + "\n", piece.line)
    is_method = "self" in lines[index] and any(isinstance(node, ast.ClassDef) for node in start.nodes)
    return None if start.error or is_method else start


def _before_swallowed_code(piece: Piece, source: str, start: int) -> Piece | None:
    """Return the start of a piece in which a triple quote was left open, and took the next statements for its text."""
    for token in _TOKEN.finditer(source, start, start + len(piece.text)):
        if not token["triple"]:
            continue
        lacks_partner = source.count(token["triple"], token.start()) % 2 == 1
        ends_on_opening_quote = source[token.end() : token.end() + 1].isalpha()
        swallowed = _LIKELY_STATEMENT.search(source, token.start() + 1, token.end())
        if swallowed and (lacks_partner or ends_on_opening_quote):
            return _parsed(source[start : swallowed.start()], piece.line)
    return None
