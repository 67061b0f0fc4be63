"""Exercises as zip files."""

import contextlib
import io
import re
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.i18n import GraderError, say

MAX_ZIPPED, MAX_UNPACKED, MAX_ENTRIES = 15_000_000, 100_000_000, 20_000
# The Finder adds this folder to each archive, with a file of attributes for each real one.
_FINDER_FOLDER = "__MACOSX"


def composed(name: str) -> str:
    """Return a file's name as people type it. A Mac stores `é` as two characters, a letter and an accent."""
    return unicodedata.normalize("NFC", name)


def packed(files: Mapping[str, bytes], folder: str = "") -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in files.items():
            zipped.writestr(f"{folder}/{name}".lstrip("/"), content)
    return archive.getvalue()


def unpacked(archive: bytes) -> dict[str, bytes]:
    """Of an archive that `packed` made."""
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def checksums(archive: bytes) -> dict[str, int]:
    """Return the checksum of each file in an archive that `packed` made, without unpacking any."""
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        return {entry.filename: entry.CRC for entry in zipped.infolist()}


def too_large() -> GraderError:
    return GraderError(say("An archive may take 15 MB, and hold 20,000 files of 100 MB in all."))


def _unreadable(error: Exception) -> GraderError:
    return GraderError(say("This is not a zip archive that can be read: %(cause)s", cause=error))


def _table_of_contents(archive: bytes) -> zipfile.ZipFile:
    """Read the names of an archive. Those that do not say their encoding are UTF-8 on a Mac, and cp850 on Windows."""
    try:
        return zipfile.ZipFile(io.BytesIO(archive), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(archive), metadata_encoding="cp850")


def opened(archive: bytes) -> zipfile.ZipFile:
    """Somebody else's archive, refused from its table of contents alone. No entry yields more than it declares."""
    if len(archive) > MAX_ZIPPED:
        raise too_large()
    try:
        zipped = _table_of_contents(archive)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _unreadable(error) from error
    entries = zipped.infolist()
    if len(entries) > MAX_ENTRIES or sum(each.file_size for each in entries) > MAX_UNPACKED:
        raise too_large()
    for entry in entries:
        entry.filename = name = composed(entry.filename.replace("\\", "/"))
        if re.search(r"^/|^\w:|(^|/)\.\.(/|$)", name) or stat.S_ISLNK(entry.external_attr >> 16):
            raise GraderError(say("The archive has a link, or a path that leaves it: `%(name)s`.", name=name[:200]))
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # The others inflate unbounded.
            raise _unreadable(NotImplementedError(zipfile.compressor_names.get(entry.compress_type)))  # type: ignore[attr-defined]
    return zipped


@contextlib.contextmanager
def extracted(archive: bytes, name: str) -> Iterator[Path]:
    """Unpack somebody else's archive in a temporary folder called `name`."""
    with opened(archive) as zipped, tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, name).resolve()
        folder.mkdir()
        entries = [entry for entry in zipped.infolist() if _FINDER_FOLDER not in entry.filename.split("/")]
        try:
            zipped.extractall(folder, entries)
        except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError, ValueError) as error:
            raise _unreadable(error) from error
        yield folder
