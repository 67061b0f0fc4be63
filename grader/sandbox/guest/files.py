"""`open()`, on a copy of the exercise's data files that is kept in memory and renewed for each case."""

import errno
import io
import os
import posixpath
from typing import IO, Any


class _File(io.BytesIO):
    def __init__(self, content: bytes, *, reads: bool, writes: bool) -> None:
        super().__init__(content)
        self._reads, self._writes, self._kept = reads, writes, content

    def readable(self) -> bool:
        return self._reads

    def writable(self) -> bool:
        return self._writes

    def close(self) -> None:
        self._kept = self.content
        super().close()

    @property
    def content(self) -> bytes:
        return self._kept if self.closed else self.getvalue()


class Files:
    """Contents come as text with one character a byte."""

    def __init__(self, given: dict[str, str]) -> None:
        self._given = {name: content.encode("latin-1") for name, content in given.items()}
        self._present: dict[str, bytes | _File] = dict(self._given)

    def reset(self, further: list[tuple[str, str]]) -> None:
        self._present = {**self._given, **{name: text.encode() for name, text in further}}

    def open(
        self,
        file: str,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> IO[Any]:
        if set(mode) - set("rwaxbt+") or len(set(mode) & set("rwax")) != 1:
            raise ValueError(f"invalid mode: {mode!r}")
        name = posixpath.normpath(file)
        found = self._present.get(name)
        if ("r" in mode and found is None) or ("x" in mode and found is not None):
            code = errno.ENOENT if found is None else errno.EEXIST
            raise OSError(code, os.strerror(code), file)
        content = b"" if found is None or "w" in mode else found if isinstance(found, bytes) else found.content
        stream = _File(content, reads="r" in mode or "+" in mode, writes="r" not in mode or "+" in mode)
        if stream.writable():
            self._present[name] = stream
        if "a" in mode:
            stream.seek(0, io.SEEK_END)
        if "b" in mode:
            return stream
        return io.TextIOWrapper(stream, encoding or "utf-8", errors, newline, write_through=True)
