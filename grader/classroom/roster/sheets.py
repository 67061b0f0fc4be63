"""Turns a file or pasted cells into rows of text."""

import csv
import io
import itertools
import warnings
import zipfile

from charset_normalizer import from_bytes

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import say

MAX_BYTES = 2_000_000
MAX_UNPACKED = 30_000_000
MAX_ROWS, MAX_COLUMNS = 5000, 200

Rows = list[list[str]]


def _unreadable() -> RefusedError:
    return RefusedError(say("This is neither text nor an xlsx workbook. Save the list as xlsx or CSV, or paste it."))


def too_large() -> RefusedError:
    return RefusedError(say("A class list may have 2 MB and %(most)s rows at most.", most=MAX_ROWS))


def readings(data: bytes) -> list[Rows]:
    """Every way to see a table in the file: each sheet of a workbook, or the text split at each separator."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    encodings = ["utf_8", "utf_16", "cp1252"]  # Without its byte-order mark, UTF-16 would be seen in short lists.
    text = from_bytes(data, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
    if (
        text is None
        or "\0" in str(text)
        or data.startswith((b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8"))
    ):
        raise _unreadable()
    return text_readings(str(text))


def text_readings(text: str) -> list[Rows]:
    found = []
    for separator in "\t;,|":
        lines = io.StringIO(text.lstrip("\ufeff"), newline="")
        try:
            rows = list(itertools.islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), MAX_ROWS + 1))
        except csv.Error as error:
            raise _unreadable() from error
        if len(rows) > MAX_ROWS:
            raise too_large()
        found.append([[names.tidy(cell) for cell in row[:MAX_COLUMNS]] for row in rows])
    return found


def _workbook(data: bytes) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            if sum(each.file_size for each in zipped.infolist()) > MAX_UNPACKED:
                raise too_large()
        sheets = []
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[:20]:
                rows = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
                sheets.append([["" if cell is None else names.tidy(str(cell)) for cell in row] for row in rows])
    except RefusedError:
        raise
    except Exception as error:  # openpyxl's errors share no base class.
        raise _unreadable() from error
    if any(len(rows) > MAX_ROWS and any(rows[-1]) for rows in sheets):
        raise too_large()
    return sheets
