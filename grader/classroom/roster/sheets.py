"""Turns the bytes of a workbook or of a text file into rows of cells."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import say

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 30_000_000
MAX_SHEETS = 100
MAX_ROWS = 5000
MAX_COLUMNS = 200

# Mac Roman and cp850 are absent on purpose: the library would see them in short lists that are in Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ZIP_SIGNATURE = b"PK\x03\x04"
# PDF, xls or doc, RTF, PNG and JPEG.
_OTHER_SIGNATURES = (b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8")

Rows = list[list[str]]


@dataclass(frozen=True)
class Sheet:
    """A sheet of a workbook. Text is one sheet, which has no name."""

    name: str
    rows: Rows


@dataclass(frozen=True)
class DecodedText:
    """The text of a file, and whether its accents are certain to be those that were typed."""

    text: str
    has_certain_accents: bool


def too_large() -> RefusedError:
    """Return the refusal of a list that is over a limit."""
    return RefusedError(say("A class list may have 2 MB and %(most)s rows at most.", most=MAX_ROWS))


def _unreadable() -> RefusedError:
    return RefusedError(say("This is neither text nor an xlsx workbook. Save the list as xlsx or CSV, or paste it."))


def _unknown_encoding() -> RefusedError:
    return RefusedError(
        say("The encoding of this file is neither UTF-8 nor Windows-1252. Save it as xlsx or CSV UTF-8, or paste it.")
    )


def is_workbook(content: bytes) -> bool:
    """Tell whether the file starts as an xlsx workbook does."""
    return content.startswith(_ZIP_SIGNATURE)


def decode(content: bytes) -> DecodedText:
    """Return the text of a file, or refuse a file that is not text in an encoding that we read."""
    # This takes 2 MB, which a server need not hold until it reads a class list.
    from charset_normalizer import from_bytes

    if content.startswith(_OTHER_SIGNATURES):
        raise _unreadable()
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if match is None:
        raise _unreadable() if b"\0" in content else _unknown_encoding()
    text = str(match).lstrip("\ufeff")
    if "\0" in text:
        raise _unreadable()
    # Mac Roman and cp850 can pass for Windows-1252, but then no `é` stands beside a small letter.
    is_doubtful = match.encoding == "cp1252" and not text.isascii() and not re.search("[a-z]é|é[a-z]", text)
    return DecodedText(text, has_certain_accents=not is_doubtful)


def split_text(text: str, separator: str) -> Rows:
    """Return the rows of `text`, read as CSV with this separator."""
    # A quote that is never closed takes in every line below it, even a blank one that we add at the end.
    rows = _parse_csv(text + "\n\n", separator, has_quoted_cells=True)
    if len(rows) < MAX_ROWS and rows[-1]:
        return _parse_csv(text, separator, has_quoted_cells=False)
    return rows


def _parse_csv(text: str, separator: str, *, has_quoted_cells: bool) -> Rows:
    """Return the rows, or refuse text that has something beyond the last row allowed."""
    quote = '"' if has_quoted_cells else None
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, quotechar=quote, skipinitialspace=True)
    try:
        rows = [_tidy_row(row[:MAX_COLUMNS]) for row in itertools.islice(reader, MAX_ROWS)]
        beyond_limit = next(filter(None, map(_tidy_row, reader)), None)
    except csv.Error as error:
        raise _unreadable() from error
    if beyond_limit:
        raise too_large()
    return rows


def read_workbook(content: bytes) -> list[Sheet]:
    """Return the sheets of an xlsx workbook, except the hidden ones."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _load_sheets(content)
    except RefusedError:
        raise
    except Exception as error:  # openpyxl's errors share no base class.
        raise _unreadable() from error


def _load_sheets(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large()
    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    worksheets = [worksheet for worksheet in workbook.worksheets if worksheet.sheet_state == "visible"]
    if len(worksheets) > MAX_SHEETS:
        raise RefusedError(say("A workbook may have %(most)s sheets at most.", most=MAX_SHEETS))
    sheets = []
    for worksheet in worksheets:
        values = worksheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
        rows = [_tidy_row(row) for row in values]
        if len(rows) > MAX_ROWS and rows[-1]:
            raise too_large()
        sheets.append(Sheet(names.tidy(worksheet.title), rows))
    return sheets


def _tidy_row(values: Iterable[object]) -> list[str]:
    """Return the cells as text, without the empty ones at the end: a blank row is an empty list."""
    row = ["" if value is None else names.tidy(str(value)) for value in values]
    if not any(row):
        return []
    while not row[-1]:
        row.pop()
    return row
