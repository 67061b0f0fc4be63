"""A program's `open()`. It works on a copy of the exercise's data files, in memory, renewed for each case."""

import errno
import io
import os
import posixpath
from typing import IO, Any


class _File(io.BytesIO):
    """An open file, whose content can still be read once it is closed."""

    def __init__(self, content: bytes, *, reads: bool, writes: bool) -> None:
        super().__init__(content)
        self._reads = reads
        self._writes = writes
        self._content_at_close = content

    def readable(self) -> bool:
        return self._reads

    def writable(self) -> bool:
        return self._writes

    def close(self) -> None:
        self._content_at_close = self.content
        super().close()

    @property
    def content(self) -> bytes:
        return self._content_at_close if self.closed else self.getvalue()


class Files:
    """The files that a program can open. `given` holds their contents by name, with one character for each byte."""

    def __init__(self, given: dict[str, str]) -> None:
        self._given = {name: content.encode("latin-1") for name, content in given.items()}
        self._present: dict[str, bytes | _File] = dict(self._given)

    def reset(self, case_files: list[tuple[str, str]]) -> None:
        """Forget what was written, and add the text files that come with the next case."""
        self._present = dict(self._given)
        for name, text in case_files:
            self._present[name] = text.encode()

    def open(
        self,
        file: str,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> IO[Any]:
        """Open a file as the builtin `open` does."""
        letters = set(mode)
        if not letters <= set("rwaxbt+") or len(letters & set("rwax")) != 1:
            raise ValueError(f"invalid mode: {mode!r}")
        name = posixpath.normpath(file)
        exists = name in self._present
        if "r" in mode and not exists:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), file)
        if "x" in mode and exists:
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), file)
        content = self._content(name) if exists and "w" not in mode else b""
        stream = _File(content, reads="r" in mode or "+" in mode, writes="r" not in mode or "+" in mode)
        if stream.writable():
            self._present[name] = stream
        if "a" in mode:
            stream.seek(0, io.SEEK_END)
        if "b" in mode:
            return stream
        return io.TextIOWrapper(stream, encoding or "utf-8", errors, newline, write_through=True)

    def _content(self, name: str) -> bytes:
        """Return what a file holds now, even if it is still open for writing."""
        file = self._present[name]
        return file if isinstance(file, bytes) else file.content
